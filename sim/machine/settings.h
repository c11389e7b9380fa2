#pragma once

#include <cstdint>

#include "sim/machine/architecture.h"
#include "sim/machine/machine.h"
#include "sim/machine/problem.h"

namespace hipsim {

// The launcher passes its options to the preloaded library in these variables.
inline constexpr const char* kArchitectureVariable = "HIPSIM_ARCH";
inline constexpr const char* kDevicesVariable = "HIPSIM_DEVICES";
inline constexpr const char* kMachineVariable = "HIPSIM_MACHINE";
inline constexpr const char* kSeedVariable = "HIPSIM_SEED";
inline constexpr const char* kStrictVariable = "HIPSIM_STRICT";    // 0 or 1
inline constexpr const char* kCheckedVariable = "HIPSIM_CHECKED";  // a bit for each Problem

inline constexpr std::uint32_t kDeviceLimit = 8;
inline constexpr int kUsageExitStatus = 2;

struct Gpu {
  Architecture model;
  bool integrated;
};

struct Settings {
  const Architecture* architecture = find_architecture("gfx90a");
  const Machine* machine = &machines().front();
  std::uint32_t devices = 1;
  std::uint64_t seed = 1;
  Scrutiny scrutiny{};

  Gpu gpu(std::uint32_t index) const;
};

// Ends the process with a message if a variable holds something invalid.
Settings settings_from_environment();

}  // namespace hipsim
