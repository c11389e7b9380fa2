#include "common/device/portability.h"
#include "kernels/launch/stay_resident.h"
#include "kernels/launch/take_registers.h"

namespace hipcts::kernels {
namespace {

__device__ __forceinline__ void arrive_and_stay(volatile int* arrived,
                                                const volatile int* released) {
  // A last resort, if the host is gone.
  constexpr unsigned kMostPolls = 1U << 28;
  if (threadIdx.x == 0) {
    arrived[blockIdx.x] = 1;
    __threadfence_system();
    for (unsigned polls = 0; *released == 0 && polls < kMostPolls; ++polls) pause_briefly();
  }
  // A wave that ended would make room for others.
  __syncthreads();
}

}  // namespace

#define DEFINE_STAYING_KERNEL(name, last_register)                \
  __global__ void __launch_bounds__(kStayingThreads)              \
      name(volatile int* arrived, const volatile int* released) { \
    TAKE_REGISTERS(last_register);                                \
    arrive_and_stay(arrived, released);                           \
  }

DEFINE_STAYING_KERNEL(stay, "v0")
DEFINE_STAYING_KERNEL(stay_with_86_sgprs, "s85")
DEFINE_STAYING_KERNEL(stay_with_65_vgprs, "v64")
DEFINE_STAYING_KERNEL(stay_with_97_vgprs, "v96")

}  // namespace hipcts::kernels
