#pragma once

#include <hip/hip_runtime_api.h>

// Kernels whose results depend on the order in which they ran.
namespace hipcts::kernels {

// Lives in coherent host memory.
struct StepLog {
  static constexpr unsigned kCapacity = 255;

  unsigned count = 0;
  unsigned steps[kCapacity] = {};
};

__global__ void log_step(StepLog* log, unsigned step);

// to[i] = from[i] * 3 + addend. The two may be the same.
__global__ void triple_and_add(unsigned* to, const unsigned* from, unsigned count, unsigned addend);

}  // namespace hipcts::kernels
