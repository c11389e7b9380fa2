#pragma once

#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace hipsim {

struct Result {
  int status;
  std::string output;
};

// `script` finds the launcher in $hipsim.
inline Result shell(const std::string& script,
                    const std::filesystem::path& launcher = HIPSIM_LAUNCHER) {
  setenv("hipsim", launcher.c_str(), 1);
  FILE* pipe = popen((script + " 2>&1").c_str(), "r");  // NOLINT(bugprone-command-processor)
  std::string output;
  for (int next = std::fgetc(pipe); next != EOF; next = std::fgetc(pipe)) {
    output += static_cast<char>(next);
  }
  const int status = pclose(pipe);
  return {WEXITSTATUS(status), output};
}

inline Result hipsim(const std::string& arguments) { return shell("\"$hipsim\" " + arguments); }

}  // namespace hipsim
