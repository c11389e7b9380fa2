#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>

// For device code: what differs between platforms and releases, under names.
#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPCTS_AMD 0
#else
#define HIPCTS_AMD 1
#endif

namespace hipcts::kernels {

__device__ inline std::size_t global_index() {
  return static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
}

// These two count along x, then y, then z, which is also how threads are dealt into waves.
__device__ inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline unsigned rank_of_block() {
  return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

__device__ inline unsigned rank_in_grid() {
  return rank_of_block() * threads_in_block() + rank_in_block();
}

// A value of up to 64 bits, to and from the low bytes of a word.
template <typename T>
__device__ T from_word(unsigned long long word) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &word, sizeof value);
  return value;
}

template <typename T>
__device__ unsigned long long to_word(const T& value) {
  unsigned long long word = 0;
  __builtin_memcpy(&word, &value, sizeof value);
  return word;
}

// Another lane's value. On AMD it arrives in a scalar register.
__device__ inline unsigned word_of_lane(unsigned word, int lane) {
#if HIPCTS_AMD
  return __builtin_amdgcn_readlane(word, lane);
#else
  return __shfl_sync(__activemask(), word, lane);
#endif
}

// For the body of a spin loop.
__device__ inline void pause_briefly() {
#if HIPCTS_AMD
  __builtin_amdgcn_s_sleep(8);
#else
  __nanosleep(200);
#endif
}

}  // namespace hipcts::kernels
