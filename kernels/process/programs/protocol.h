#pragma once

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

// What the programs of this folder agree on with the tests that start them.
namespace hipcts::programs {

// Unusual, so that a stray exit(0) is not taken for a pass.
inline constexpr int kSuccessStatus = 42;

// Variables, not arguments, since static constructors need them.
inline constexpr const char* kDeviceVariable = "HIPCTS_PROGRAM_DEVICE";
inline constexpr const char* kMomentVariable = "HIPCTS_PROGRAM_MOMENT";

// Starts the line on which list_devices gives each device's PCI bus id, after a space.
inline constexpr const char* kDeviceListLabel = "visible devices:";
// Printed by call_at and end_after_waiting once their calls are over.
inline constexpr const char* kCallsMade = "the calls were made";

inline void say(const std::string& line) {
  std::puts(line.c_str());
  std::fflush(stdout);
}

// Works at any moment, even inside exit.
[[noreturn]] inline void give_up(const std::string& reason) {
  say(reason);
  _exit(EXIT_FAILURE);
}

inline const char* required_variable(const char* name) {
  const char* const value = std::getenv(name);
  if (value == nullptr) give_up(std::string(name) + " is not set");
  return value;
}

inline int chosen_device() {
  return static_cast<int>(std::strtol(required_variable(kDeviceVariable), nullptr, 10));
}

}  // namespace hipcts::programs
