#pragma once

#include <hip/hip_runtime_api.h>

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace hipcts {

#ifdef __HIP_PLATFORM_NVIDIA__
inline constexpr bool kNvidia = true;
#else
inline constexpr bool kNvidia = false;
#endif
inline constexpr bool kAmd = !kNvidia;

struct Version {
  int major = 0;
  int minor = 0;
  int patch = 0;

  auto operator<=>(const Version&) const = default;
};

std::string to_string(Version version);

// Of the loaded library, which need not be the one that the suite was built against. On NVIDIA,
// HIP is all in its headers, so this is their version.
Version runtime_version();
Version header_version();

// Skips the test on NVIDIA; `feature` names what HIP offers on AMD only.
void require_amd(std::string_view feature);

// "gfx90a:sramecc+:xnack-" or "sm_90".
std::string target_name(const hipDeviceProp_t& properties);

// hipDeviceptr_t is a pointer on AMD and an integer on NVIDIA.
inline hipDeviceptr_t to_deviceptr(const void* pointer) {
  return __builtin_bit_cast(hipDeviceptr_t, pointer);
}

template <typename T = void>
T* from_deviceptr(hipDeviceptr_t pointer) {
  return __builtin_bit_cast(T*, pointer);
}

}  // namespace hipcts
