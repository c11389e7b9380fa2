#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

// Stores i in values[i], for i from `first` up to `end`.
__global__ void store_indices(int* values, int first, int end);

}  // namespace hipcts::kernels
