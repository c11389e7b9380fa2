#include <hip/hip_runtime.h>

#include "common/device/hold.h"
#include "common/device/portability.h"

namespace hipcts::kernels {

// The host ends a hold long before this. The bound is for a host that has been stopped, and counts
// reads of host memory because clock64() wraps on some GPUs.
constexpr unsigned kMostPolls = 1U << 28;

__global__ void hold(HoldFlags* flags) {
  volatile HoldFlags& shared = *flags;
  shared.started = 1;
  __threadfence_system();
  unsigned polls = 0;
  while (shared.released == 0 && ++polls < kMostPolls) pause_briefly();
  shared.ended = polls < kMostPolls ? HoldFlags::kReleased : HoldFlags::kRanOut;
  __threadfence_system();
}

}  // namespace hipcts::kernels
