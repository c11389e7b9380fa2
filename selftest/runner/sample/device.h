#pragma once

#include <cstdlib>
#include <string>

namespace sample {

// Probes and tests of this process so far.
inline int uses_of_device = 0;

// A test has left this process unable to use the device.
inline bool process_is_ruined = false;

// The environment variable SAMPLE_<name>.
inline std::string setting(const std::string& name, const std::string& fallback = "") {
  const char* value = std::getenv(("SAMPLE_" + name).c_str());
  return value == nullptr ? fallback : value;
}

// State that outlives a process is kept in the current folder.
inline std::string state_file(const std::string& name) { return name + ".state"; }

}  // namespace sample
