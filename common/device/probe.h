#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

// Stores question + 1.
__global__ void probe(int* answer, int question);

// "clang 15.0.6"
const char* device_compiler();

}  // namespace hipcts::kernels
