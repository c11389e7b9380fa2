#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

namespace hipcts::lifetime {

// Where the headers lack a call, any type or constant will do to reach its skip.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 70200000
using LibraryHandle = hipLibrary_t;
using KernelHandle = hipKernel_t;
inline constexpr hipJitOption* kNoJitOptions = nullptr;
#else
using LibraryHandle = void*;
using KernelHandle = void*;
inline constexpr void* kNoJitOptions = nullptr;
#endif

#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION_MAJOR >= 7
inline constexpr auto kDmaBufHandle = hipMemRangeHandleTypeDmaBufFd;
#else
inline constexpr int kDmaBufHandle = 1;
#endif

}  // namespace hipcts::lifetime
