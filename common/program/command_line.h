#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hipcts {

inline constexpr int kInvalidRunStatus = 2;

struct CommandLine {
  std::optional<int> exit_status;  // set when help or an error was printed
  bool list = false;
  bool probe = false;
  std::string worker_token;  // set by hipcts-run
  std::string fresh_test;    // set by a program that started itself again for this test
};

// Reads what GoogleTest left of the arguments, and fills settings() and every IntegerFlag.
CommandLine parse_command_line(int argc, char** argv);

void set_seed(std::uint64_t seed);

// The arguments that give another process this one's settings. Defaults are left out.
std::vector<std::string> settings_as_arguments();

}  // namespace hipcts
