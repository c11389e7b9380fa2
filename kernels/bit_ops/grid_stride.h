#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>
#include <cstdint>

// Each stores bits 8 to 11 of every word, with a grid-stride loop.
namespace hipcts::kernels {

__global__ void extract_nibbles(std::uint32_t* nibbles, const std::uint32_t* words,
                                std::size_t count);

// Launches with <<<>>>.
void launch_extract_nibbles(unsigned blocks, unsigned threads, std::uint32_t* nibbles,
                            const std::uint32_t* words, std::size_t count);

// Launches with hipLaunchKernelGGL a kernel that uses hipThreadIdx_x and its kin.
void launch_extract_nibbles_the_older_way(unsigned blocks, unsigned threads, std::uint32_t* nibbles,
                                          const std::uint32_t* words, std::size_t count);

}  // namespace hipcts::kernels
