#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

// Stores `value` in `memory`, and what it reads back from there in `result`.
__global__ void store_through(unsigned* result, unsigned* memory, unsigned value);

// Nearly the 4 KiB that a kernel may take, so that few launches fill a pool of arguments.
struct WideArgument {
  unsigned padding[900];
  unsigned value;
};

__global__ void store_wide_argument(unsigned* result, WideArgument argument);

// Stores `value` by way of an array that is too large for registers.
__global__ void store_through_stack(unsigned* result, unsigned value);

}  // namespace hipcts::kernels
