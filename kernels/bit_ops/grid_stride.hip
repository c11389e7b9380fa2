#include "common/device/portability.h"
#include "kernels/bit_ops/grid_stride.h"

namespace hipcts::kernels {
namespace {

__device__ std::uint32_t third_nibble(std::uint32_t word) {
#if HIPCTS_AMD
  return __bitextract_u32(word, 8, 4);
#else
  return word >> 8 & 0xF;
#endif
}

__global__ void extract_nibbles_the_older_way(std::uint32_t* nibbles, const std::uint32_t* words,
                                              std::size_t count) {
  const std::size_t first = hipBlockIdx_x * hipBlockDim_x + hipThreadIdx_x;
  const std::size_t stride = hipBlockDim_x * hipGridDim_x;
  for (std::size_t i = first; i < count; i += stride) nibbles[i] = third_nibble(words[i]);
}

}  // namespace

__global__ void extract_nibbles(std::uint32_t* nibbles, const std::uint32_t* words,
                                std::size_t count) {
  const std::size_t stride = blockDim.x * gridDim.x;
  for (std::size_t i = global_index(); i < count; i += stride) nibbles[i] = third_nibble(words[i]);
}

void launch_extract_nibbles(unsigned blocks, unsigned threads, std::uint32_t* nibbles,
                            const std::uint32_t* words, std::size_t count) {
  extract_nibbles<<<blocks, threads>>>(nibbles, words, count);
}

void launch_extract_nibbles_the_older_way(unsigned blocks, unsigned threads, std::uint32_t* nibbles,
                                          const std::uint32_t* words, std::size_t count) {
  hipLaunchKernelGGL(extract_nibbles_the_older_way, dim3(blocks), dim3(threads), 0, nullptr,
                     nibbles, words, count);
}

}  // namespace hipcts::kernels
