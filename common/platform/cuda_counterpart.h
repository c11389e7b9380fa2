#pragma once

#include <hip/hip_runtime_api.h>

// HIP's headers for NVIDIA are those of 5.7. Later ones pass each new function on to CUDA's, and so
// does this, so that its tests get a second opinion. For use in namespace hipcts.
#ifdef __HIP_PLATFORM_NVIDIA__
namespace hipcts {

inline hipError_t from_cuda(cudaError_t result) { return hipCUDAErrorTohipError(result); }
inline hipError_t from_cuda(CUresult result) { return hipCUResultTohipError(result); }

}  // namespace hipcts

#define HIPCTS_CUDA_COUNTERPART(function, counterpart) \
  template <typename... Arguments>                     \
  hipError_t function(Arguments... arguments) {        \
    return from_cuda(counterpart(arguments...));       \
  }                                                    \
  static_assert(true)
#else
#define HIPCTS_CUDA_COUNTERPART(function, counterpart) static_assert(true)
#endif
