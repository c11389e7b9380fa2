#include "common/platform/control.h"

#include <atomic>

#include "common/hip/device.h"
#include "common/platform/platform.h"

namespace hipcts {

hipStream_t legacy_stream() {
#ifdef hipStreamLegacy
  require_runtime_for("hipStreamLegacy", 6, 2);
  return hipStreamLegacy;
#else
  end_test_for_undeclared("hipStreamLegacy", Platforms::amd, 6, 2);
#endif
}

bool last_error_survives_success() { return kNvidia || runtime_version() >= Version{7}; }

bool destroyed_streams_are_refused() { return kAmd && runtime_version() < Version{7}; }

WatchableWord::WatchableWord() {
#ifdef __HIP_PLATFORM_AMD__
  require_capability(device_attribute(hipDeviceAttributeCanUseStreamWaitValue) != 0,
                     "hipDeviceAttributeCanUseStreamWaitValue");
  REQUIRE_HIP(hipExtMallocWithFlags(&word_, sizeof(std::uint64_t), hipMallocSignalMemory));
#else
  REQUIRE_HIP(hipHostMalloc(&word_, sizeof(std::uint64_t), hipHostMallocMapped));
#endif
}

WatchableWord::~WatchableWord() { EXPECT_HIP_SUCCESS(kAmd ? hipFree(word_) : hipHostFree(word_)); }

void WatchableWord::store(std::uint64_t value) const {
  std::atomic_ref(*static_cast<std::uint64_t*>(word_)).store(value);
}

Errors errors::block_above_launch_bounds() {
  return {hipErrorInvalidValue, hipErrorInvalidConfiguration, hipErrorLaunchOutOfResources,
          hipErrorLaunchFailure};
}

// The stream calls list InvalidHandle; HIP 7's list of changes gives ContextIsDestroyed as the
// result until then.
Errors errors::destroyed_stream() { return {hipErrorInvalidHandle, hipErrorContextIsDestroyed}; }

// HIP's launch calls list InvalidValue, CUDA's runtime InvalidDeviceFunction, and its driver API
// InvalidHandle.
Errors errors::null_kernel() {
  return {hipErrorInvalidValue, hipErrorInvalidDeviceFunction, hipErrorInvalidHandle};
}

}  // namespace hipcts
