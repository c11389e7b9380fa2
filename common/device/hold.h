#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

// Lives in coherent host memory.
struct HoldFlags {
  static constexpr unsigned kReleased = 1;
  static constexpr unsigned kRanOut = 2;

  unsigned started = 0;
  unsigned released = 0;
  unsigned ended = 0;  // 0, kReleased or kRanOut
};

__global__ void hold(HoldFlags* flags);

}  // namespace hipcts::kernels
