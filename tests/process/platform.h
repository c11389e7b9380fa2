#pragma once

#include "common/harness.h"

// What differs between platforms and releases in the life of a process.

namespace hipcts {

inline constexpr const char* kLaunchBlockingVariable =
    kAmd ? "HIP_LAUNCH_BLOCKING" : "CUDA_LAUNCH_BLOCKING";

// Skips the test unless this is AMD's runtime, of a release that documents the setting, `first`
// or later. Starts HIP.
inline void require_setting(std::string_view setting, Version first = {}) {
  require_amd(setting);
  require_capability(runtime_version() >= first, fmt::format("{}, which HIP documents from {}.{}",
                                                             setting, first.major, first.minor));
}

// CUDA's guide makes them undefined.
inline void require_calls_outside_main() { require_amd("calls before or after main"); }

}  // namespace hipcts
