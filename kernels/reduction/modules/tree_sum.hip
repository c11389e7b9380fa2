#include <cstdint>

#include "common/device/portability.h"

// Each block sums its slice of `values` into sums[blockIdx.x]. The block's size is a power of two,
// with a value of dynamic shared memory for each thread.
extern "C" __global__ void tree_sum(std::int64_t* sums, const std::int64_t* values,
                                    unsigned count) {
  extern __shared__ std::int64_t partial[];
  const std::size_t index = hipcts::kernels::global_index();
  partial[threadIdx.x] = index < count ? values[index] : 0;
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }
  if (threadIdx.x == 0) sums[blockIdx.x] = partial[0];
}
