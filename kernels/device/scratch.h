#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

inline constexpr unsigned kScratchWords = 64;

// Each thread fills an array in scratch with its index plus 0, 1, 2..., and stores the sum.
__global__ void sum_in_scratch(unsigned* sums);

}  // namespace hipcts::kernels
