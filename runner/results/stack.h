#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/support/text.h"

namespace runner {

using Facts = std::map<std::string, std::string>;

struct Stack {
  std::string platform;
  std::string hip_version;
  std::string header_version;
  std::string compiler;
  std::string device_flags;  // separated by spaces
  std::string arch;
  std::string target;
  std::string device;
  std::string kernel;
  std::string amdgpu;
  std::string rocr;
  bool simulated = false;
  bool checked = false;  // by hipsim --check
  int device_count = 1;
  Facts firmware;
  Facts libraries;  // path to build id
  Facts environment;
};

template <typename Value>
struct StackField {
  const char* name;
  Value Stack::* member;
};

inline constexpr StackField<std::string> kStackTexts[] = {
    {"platform", &Stack::platform},
    {"hip_version", &Stack::hip_version},
    {"header_version", &Stack::header_version},
    {"compiler", &Stack::compiler},
    {"device_flags", &Stack::device_flags},
    {"arch", &Stack::arch},
    {"target", &Stack::target},
    {"device", &Stack::device},
    {"kernel", &Stack::kernel},
    {"amdgpu", &Stack::amdgpu},
    {"rocr", &Stack::rocr},
};

inline constexpr StackField<Facts> kStackGroups[] = {
    {"firmware", &Stack::firmware},
    {"libraries", &Stack::libraries},
    {"environment", &Stack::environment},
};

// "HIP 5.2.21153 (headers 5.2.21153, clang 15.0.6) on gfx90a ..."
std::string describe(const Stack& stack);

// One line, "name: a -> b", for each thing that differs.
Strings differences(const Stack& a, const Stack& b);
Strings differences(Facts a, Facts b);

// Likewise, without what may vary between machines that run the same stack: where libraries lie,
// how many GPUs are visible, and the host's driver under a simulated GPU.
Strings essential_differences(const Stack& a, const Stack& b);

// "HIP counts 1 GPU, and counted 2 before". Empty if none is gone, or if the user hid it.
std::string lost_devices(const Stack& before, const Stack& now);

}  // namespace runner
