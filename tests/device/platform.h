#pragma once

#include <hip/hip_version.h>

#include <type_traits>

#include "common/harness.h"

// What differs between platforms and releases in the calls about devices.

namespace hipcts {

// Up to HIP 6 each call replaces the last error. CUDA and HIP 7 keep it until it is read.
inline bool last_error_survives_success() { return kNvidia || runtime_version() >= Version{7}; }

// hipLimitStackSize, which HIP 5.2 does not name.
inline constexpr auto kStackSizeLimit = static_cast<hipLimit_t>(0);

#ifdef __HIP_PLATFORM_NVIDIA__
using ContextCacheConfig = hipFuncCache;
#else
using ContextCacheConfig = hipFuncCache_t;
#endif

// What hipCtxGetApiVersion writes.
using ContextApiVersion = std::conditional_t<(HIP_VERSION_MAJOR >= 7), unsigned, int>;

// Where hipGetProcAddress is missing, anything will do to reach its skip.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 60200000
using ProcAddressStatus = hipDriverProcAddressQueryResult;
#else
enum ProcAddressStatus { HIP_GET_PROC_ADDRESS_SUCCESS, HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND };
#endif

// Likewise for hipGetDriverEntryPoint.
#if HIPCTS_AMD_FROM(7, 1)
using EntryPointStatus = hipDriverEntryPointQueryResult;
#else
enum EntryPointStatus { hipDriverEntryPointSuccess, hipDriverEntryPointSymbolNotFound };
enum { hipEnableDefault, hipEnableLegacyStream, hipEnablePerThreadDefaultStream };
#endif

// hipExtLimitScratchMin, hipExtLimitScratchMax and hipExtLimitScratchCurrent, which are HIP 7's.
inline const auto kScratchMinLimit = static_cast<hipLimit_t>(0x1000);
inline const auto kScratchMaxLimit = static_cast<hipLimit_t>(0x1001);
inline const auto kScratchCurrentLimit = static_cast<hipLimit_t>(0x1002);

// The value of an attribute that HIP 7.2 has. Skips the test where the headers lack it.
#if HIPCTS_AMD_FROM(7, 2)
#define HIP_7_2_ATTRIBUTE(name) (require_runtime_for(#name, 7, 2), device_attribute(name))
#else
#define HIP_7_2_ATTRIBUTE(name) (end_test_for_undeclared(#name, Platforms::amd, 7, 2), 0)
#endif

}  // namespace hipcts
