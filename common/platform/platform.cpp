#include "common/platform/platform.h"

#include <fmt/format.h>
#include <hip/hip_version.h>

#include "common/program/outcome.h"

namespace hipcts {

std::string to_string(Version version) {
  return fmt::format("{}.{}.{}", version.major, version.minor, version.patch);
}

Version header_version() { return {HIP_VERSION_MAJOR, HIP_VERSION_MINOR, HIP_VERSION_PATCH}; }

Version runtime_version() {
  if (kNvidia) return header_version();
  // Asked once, since before HIP 7 every call wipes the thread's last error.
  static const int packed = [] {
    int version = 0;
    if (const hipError_t result = hipRuntimeGetVersion(&version); result != hipSuccess) {
      throw Failure(fmt::format("hipRuntimeGetVersion returned {}", hipGetErrorName(result)));
    }
    return version;
  }();
  return {packed / 10'000'000, packed / 100'000 % 100, packed % 100'000};
}

void require_amd(std::string_view feature) {
  if (kNvidia) throw Skip(fmt::format("HIP has {} on AMD only", feature));
}

std::string target_name(const hipDeviceProp_t& properties) {
  if (kNvidia) return fmt::format("sm_{}{}", properties.major, properties.minor);
  return properties.gcnArchName;
}

}  // namespace hipcts
