#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <cstdint>
#include <type_traits>

#include "common/hip/status.h"
#include "common/platform/optional_calls.h"

// What differs between platforms and releases in the device, stream, event and launch calls.
namespace hipcts {

// hipStreamLegacy. Skips the test where the headers lack it.
hipStream_t legacy_stream();

// Up to HIP 6 each call replaces the last error. CUDA and HIP 7 keep it until it is read.
bool last_error_survives_success();

// Whether a destroyed stream's handle is refused. For CUDA and from HIP 7 its use is undefined.
bool destroyed_streams_are_refused();

// Eight aligned bytes that the host can reach, and that hipStreamWaitValue32 and 64 may watch.
// Skips the test on a device that cannot wait for values.
class WatchableWord {
 public:
  WatchableWord();
  WatchableWord(const WatchableWord&) = delete;
  WatchableWord& operator=(const WatchableWord&) = delete;
  ~WatchableWord();

  void* address() const { return word_; }
  void store(std::uint64_t value) const;

 private:
  void* word_ = nullptr;
};

// hipLimitStackSize, which HIP 5.2 does not name.
inline constexpr auto kStackSizeLimit = static_cast<hipLimit_t>(0);

// The types of optional calls. Where a call is missing, anything will do to reach its skip.
#ifdef __HIP_PLATFORM_NVIDIA__
using ContextCacheConfig = hipFuncCache;
#else
using ContextCacheConfig = hipFuncCache_t;
#endif

// What hipCtxGetApiVersion writes.
using ContextApiVersion = std::conditional_t<(HIP_VERSION_MAJOR >= 7), unsigned, int>;

#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 60200000
using ProcAddressStatus = hipDriverProcAddressQueryResult;
#else
enum ProcAddressStatus { HIP_GET_PROC_ADDRESS_SUCCESS, HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND };
#endif

#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 60400000
using LinkState = hipLinkState_t;
inline constexpr auto kSpirvInput = hipJitInputSpirv;
#else
using LinkState = void*;
inline constexpr int kSpirvInput = 0;
#endif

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

namespace hipcts::errors {

// Nothing says which error a block above a kernel's __launch_bounds__ gets, only that it fails.
Errors block_above_launch_bounds();
Errors destroyed_stream();
Errors null_kernel();

}  // namespace hipcts::errors
