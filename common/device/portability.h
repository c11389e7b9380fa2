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
