#include <hip/hip_runtime.h>

#include "kernels/haar_dwt/passes.h"

namespace hipcts::kernels {

constexpr float kInverseRootTwo = 0.70710678118654752F;

__global__ void haar_forward_pass(float* averages, float* details, const float* fine,
                                  unsigned length, unsigned levels, float scale) {
  extern __shared__ float values[];
  const unsigned chunk = 1U << levels;
  const unsigned pair = threadIdx.x;
  for (unsigned i = pair; i < chunk; i += blockDim.x) {
    values[i] = fine[blockIdx.x * chunk + i] * scale;
  }
  __syncthreads();

  for (unsigned level = 1; level <= levels; ++level) {
    const unsigned pairs = chunk >> level;
    const float a = pair < pairs ? values[2 * pair] : 0;
    const float b = pair < pairs ? values[2 * pair + 1] : 0;
    __syncthreads();
    if (pair < pairs) {
      values[pair] = (a + b) * kInverseRootTwo;
      details[(length >> level) + blockIdx.x * pairs + pair] = (a - b) * kInverseRootTwo;
    }
    __syncthreads();
  }
  if (pair == 0) averages[blockIdx.x] = values[0];
}

__global__ void haar_inverse_pass(float* fine, const float* averages, const float* details,
                                  unsigned length, unsigned levels, float scale) {
  extern __shared__ float values[];
  const unsigned chunk = 1U << levels;
  const unsigned pair = threadIdx.x;
  if (pair == 0) values[0] = averages[blockIdx.x];
  __syncthreads();

  for (unsigned level = levels; level >= 1; --level) {
    const unsigned pairs = chunk >> level;
    const float average = pair < pairs ? values[pair] : 0;
    __syncthreads();
    if (pair < pairs) {
      const float detail = details[(length >> level) + blockIdx.x * pairs + pair];
      values[2 * pair] = (average + detail) * kInverseRootTwo;
      values[2 * pair + 1] = (average - detail) * kInverseRootTwo;
    }
    __syncthreads();
  }
  for (unsigned i = pair; i < chunk; i += blockDim.x) {
    fine[blockIdx.x * chunk + i] = values[i] * scale;
  }
}

}  // namespace hipcts::kernels
