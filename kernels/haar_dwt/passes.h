#pragma once

#include <hip/hip_runtime_api.h>

// One pass does `levels` levels between `length` fine values and length >> levels averages. Each
// block takes 2^levels fine values, with a thread for each pair (at least one thread) and as many
// floats of dynamic shared memory. The details of a level with n pairs are details[n] to [2n - 1].
namespace hipcts::kernels {

// Multiplies the fine values by `scale` as it reads them.
__global__ void haar_forward_pass(float* averages, float* details, const float* fine,
                                  unsigned length, unsigned levels, float scale);

// Multiplies the fine values by `scale` as it writes them.
__global__ void haar_inverse_pass(float* fine, const float* averages, const float* details,
                                  unsigned length, unsigned levels, float scale);

}  // namespace hipcts::kernels
