#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

namespace hipcts {

// Where the call that takes it is missing, anything will do to reach its skip.
#if HIP_VERSION >= 50500000
using FunctionLaunch = hipFunctionLaunchParams;
#else
struct FunctionLaunch {
  hipFunction_t function;
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  void** kernelParams;
};
#endif

}  // namespace hipcts
