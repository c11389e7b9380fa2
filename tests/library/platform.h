#pragma once

#include "common/harness.h"
#include "common/platform/cuda_counterpart.h"

// What differs between platforms and releases in libraries.

namespace hipcts {

#if defined(__HIP_PLATFORM_NVIDIA__)
using hipLibrary_t = CUlibrary;
using hipKernel_t = CUkernel;
using hipLibraryOption = CUlibraryOption;
inline constexpr auto hipLibraryBinaryIsPreserved = CU_LIBRARY_BINARY_IS_PRESERVED;
#elif !HIPCTS_FROM(7, 2)
// Anything will do to reach a call's skip.
using hipLibrary_t = struct UndeclaredLibrary*;
using hipKernel_t = struct UndeclaredKernel*;
using hipLibraryOption = int;
inline constexpr int hipLibraryBinaryIsPreserved = 1;
#endif

HIPCTS_CUDA_COUNTERPART(hipLibraryLoadData, cuLibraryLoadData);
HIPCTS_CUDA_COUNTERPART(hipLibraryLoadFromFile, cuLibraryLoadFromFile);
HIPCTS_CUDA_COUNTERPART(hipLibraryUnload, cuLibraryUnload);
HIPCTS_CUDA_COUNTERPART(hipLibraryGetKernel, cuLibraryGetKernel);
HIPCTS_CUDA_COUNTERPART(hipLibraryGetKernelCount, cuLibraryGetKernelCount);
HIPCTS_CUDA_COUNTERPART(hipLibraryEnumerateKernels, cuLibraryEnumerateKernels);
HIPCTS_CUDA_COUNTERPART(hipKernelGetLibrary, cuKernelGetLibrary);
HIPCTS_CUDA_COUNTERPART(hipKernelGetName, cuKernelGetName);

}  // namespace hipcts
