#pragma once

#include <cstdlib>

#include "common/harness.h"

namespace hipcts {

// For a test with a fresh process: HIP reads its variables as it starts.
inline void start_hip_with(const char* variable, const std::string& value) {
  setenv(variable, value.c_str(), 1);
  select_test_device();
}

inline Citation variables_page(std::string_view section) {
  return hip_manual(fmt::format("HIP environment variables, {}", section));
}

}  // namespace hipcts
