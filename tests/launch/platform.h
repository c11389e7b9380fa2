#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include "common/hip/attributes.h"
#include "common/platform/cuda_counterpart.h"
#include "common/platform/versions.h"

namespace hipcts {

// Where there is no linker, anything will do to reach its skip.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 60400000
using LinkState = hipLinkState_t;
inline constexpr auto kSpirvInput = hipJitInputSpirv;
#else
using LinkState = void*;
inline constexpr int kSpirvInput = 0;
#endif

#if defined(__HIP_PLATFORM_NVIDIA__)
using LaunchAttribute = cudaLaunchAttribute;
using LaunchConfig = cudaLaunchConfig_t;
using DriverLaunchConfig = CUlaunchConfig;
HIPCTS_CUDA_COUNTERPART(hipLaunchKernelEx, cudaLaunchKernelEx);
HIPCTS_CUDA_COUNTERPART(hipLaunchKernelExC, cudaLaunchKernelExC);
HIPCTS_CUDA_COUNTERPART(hipDrvLaunchKernelEx, cuLaunchKernelEx);
#elif HIPCTS_FROM(7, 0)
using LaunchAttribute = hipLaunchAttribute;
using LaunchConfig = hipLaunchConfig_t;
using DriverLaunchConfig = HIP_LAUNCH_CONFIG;
#else
struct LaunchAttribute {
  AttributeId id;
  AttributeValue val;
};
struct LaunchConfig {
  dim3 gridDim, blockDim;
  std::size_t dynamicSmemBytes;
  hipStream_t stream;
  LaunchAttribute* attrs;
  unsigned numAttrs;
};
struct DriverLaunchConfig {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  LaunchAttribute* attrs;
  unsigned numAttrs;
};
#endif

}  // namespace hipcts
