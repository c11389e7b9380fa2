#include "common/platform/errors.h"

#include "common/platform/platform.h"

namespace hipcts::errors {
namespace {

bool hip_7_or_later() { return runtime_version() >= Version{7}; }

}  // namespace

// Erratum: HIP's comment says InvalidDevicePointer; CUDA's documentation says InvalidValue.
Errors invalid_free() { return {hipErrorInvalidDevicePointer, hipErrorInvalidValue}; }

// hipLaunchKernel's comment lists InvalidValue; hipErrorInvalidConfiguration's own comment, and
// CUDA's, name too many threads. HIP 7 settles on the latter.
Errors oversized_block() {
  if (hip_7_or_later()) return {hipErrorInvalidConfiguration};
  return {hipErrorInvalidConfiguration, hipErrorInvalidValue};
}

// HIP 7 says nothing new about a grid of too many threads, and the calls list InvalidValue.
Errors oversized_grid() { return {hipErrorInvalidConfiguration, hipErrorInvalidValue}; }

Errors empty_launch() { return {hipErrorInvalidConfiguration, hipErrorInvalidValue}; }

// The launch calls list InvalidValue; CUDA names too much shared memory under the other two.
Errors oversized_group_segment() {
  return {hipErrorInvalidValue, hipErrorInvalidConfiguration, hipErrorLaunchOutOfResources};
}

// As for any oversized block; cuLaunchKernel adds LaunchOutOfResources.
Errors oversized_module_launch() {
  if (hip_7_or_later()) return {hipErrorInvalidValue, hipErrorInvalidConfiguration};
  return {hipErrorInvalidValue, hipErrorInvalidConfiguration, hipErrorLaunchOutOfResources};
}

Errors empty_module_file() {
  if (hip_7_or_later()) return {hipErrorInvalidImage};
  return unusable_image();
}

// What hipModuleLoad and cuModuleLoad list for an image that cannot be used.
Errors unusable_image() {
  return {hipErrorInvalidValue, hipErrorInvalidImage, hipErrorInvalidKernelFile,
          hipErrorNoBinaryForGpu, hipErrorSharedObjectInitFailed};
}

Errors block_above_launch_bounds() {
  return {hipErrorInvalidValue, hipErrorInvalidConfiguration, hipErrorLaunchOutOfResources,
          hipErrorLaunchFailure};
}

// The stream calls list InvalidHandle; HIP 7's list of changes gives ContextIsDestroyed as the
// result until then.
Errors destroyed_stream() { return {hipErrorInvalidHandle, hipErrorContextIsDestroyed}; }

// HIP's launch calls list InvalidValue, CUDA's runtime InvalidDeviceFunction, and its driver API
// InvalidHandle.
Errors null_kernel() {
  return {hipErrorInvalidValue, hipErrorInvalidDeviceFunction, hipErrorInvalidHandle};
}

}  // namespace hipcts::errors
