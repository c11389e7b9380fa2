#pragma once

#include <dlfcn.h>
#include <hip/channel_descriptor.h>
#include <hip/hip_runtime_api.h>

#include "common/hip/device.h"
#include "common/hip/status.h"
#include "common/platform/memory.h"
#include "common/platform/versions.h"
#include "common/program/settings.h"

// What differs between platforms and releases for arrays, textures and surfaces.

namespace hipcts {

// On NVIDIA it is not the runtime's type, though the handles are the same.
using DriverMipmaps = decltype(HIP_RESOURCE_DESC{}.res.mipmap.hMipmappedArray);

#ifdef __HIP_PLATFORM_NVIDIA__
inline constexpr auto kSignedBytesView = CU_RES_VIEW_FORMAT_SINT_4X8;
#else
inline constexpr auto kSignedBytesView = HIP_RES_VIEW_FORMAT_SINT_4X8;
#endif

// The AMD runtime has no cubemaps, and from HIP 6 reports a greatest size of 0 for them.
inline bool has_cubemaps() {
  int size = 0;
  const hipError_t result =
      hipDeviceGetAttribute(&size, hipDeviceAttributeMaxTextureCubemap, settings().device);
  static_cast<void>(hipGetLastError());
  return kNvidia || (result == hipSuccess && size > 0);
}

// gfx90a keeps one of the sampling instructions. hip_runtime_api.h says of its boards that they do
// not filter linearly in 3D.
inline bool filters_slices_linearly() { return device_architecture() != "gfx90a"; }
inline void require_extended_sampling() {
  require_capability(device_architecture() != "gfx90a",
                     "instructions for gathering, levels and gradients");
}

// HIP 5.2 says that it does not support these flags, and allows both uses without them.
inline unsigned unsupported_array_flags() {
  return runtime_version() < Version{5, 3} ? hipArraySurfaceLoadStore | hipArrayTextureGather : 0;
}

// In HIP 5.2, destroying a texture object frees its array, unless the array has ever had a view.
inline bool textures_free_unviewed_arrays() { return runtime_version() < Version{5, 7}; }

// HIP 6.4.3 declares it, but with the parameters of another function. These are its source's.
inline hipError_t linear_texture_max_width(std::size_t* width, const hipChannelFormatDesc* channels,
                                           int device) {
  constexpr const char* kName = "hipDeviceGetTexture1DLinearMaxWidth";
  require_capability(header_version() >= Version{6, 4, 43484}, kName);
  require_exported(kName);
  void* const function = dlsym(RTLD_DEFAULT, kName);
  return reinterpret_cast<decltype(&linear_texture_max_width)>(function)(width, channels, device);
}

// HIP 5.2 has no query, but its hipArray is a public structure.
inline hipExtent extent_of(hipArray_t array) {
#if HIP_VERSION < 50700000
  return {array->width, array->height, array->depth};
#else
  hipExtent extent{};
  REQUIRE_HIP(hipArrayGetInfo(nullptr, &extent, nullptr, array));
  return extent;
#endif
}

}  // namespace hipcts

namespace hipcts::errors {

// HIP has no name for cudaErrorInvalidChannelDescriptor, which becomes hipErrorUnknown.
inline Errors invalid_channels() {
  return kNvidia ? Errors{hipErrorInvalidValue, hipErrorUnknown} : Errors{hipErrorInvalidValue};
}

// HIP 7's manual gives the second for a texture object or descriptor that is null or invalid.
inline Errors invalid_texture_argument() {
#if HIPCTS_AMD_FROM(7, 0)
  return {hipErrorInvalidValue, hipErrorInvalidChannelDescriptor};
#else
  return {hipErrorInvalidValue};
#endif
}

}  // namespace hipcts::errors
