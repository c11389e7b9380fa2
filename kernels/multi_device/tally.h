#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

// Adds `amount` to a __device__ variable, of which each device has its own, and stores the sum.
extern "C" __global__ void add_to_tally(unsigned* sum, unsigned amount);

}  // namespace hipcts::kernels
