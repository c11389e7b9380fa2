#include "selftest/faults/setup.h"

#include <cstdlib>

#include "api/results_folder.h"
#include "runner/support/files.h"

namespace faults {
namespace {

std::string appended(const std::string& variable, const std::string& entry) {
  const char* old = std::getenv(variable.c_str());
  return variable + "=" + (old == nullptr || *old == '\0' ? entry : old + (":" + entry));
}

}  // namespace

Strings with_wrapper(const Strings& variables) {
  // Spaces separate the entries of LD_PRELOAD, but not those of the search path.
  Strings words{"env", appended("LD_LIBRARY_PATH", runner::beside_program("../lib/hipcts")),
                appended("LD_PRELOAD", "libhipcts_faults.so")};
  words.insert(words.end(), variables.begin(), variables.end());
  return words;
}

Strings runner_command(const Setup& setup, const std::string& out, const Strings& variables) {
  Strings command{runner::beside_program("hipcts-run"), "--target=" + setup.target,
                  "--level=" + setup.level, "--out=" + out,
                  "--launcher=" + runner::shell_line(with_wrapper(variables))};
  if (setup.simulated()) command.push_back("--arch=" + setup.arch);
  return command;
}

Strings suite_command(const Setup& setup, const Strings& tests, const Strings& variables) {
  Strings command = with_wrapper(variables);
  // A fault looks like a miscompile, whose reproducer must not land in the current folder.
  command.push_back(api::kResultsFolderVariable + ("=" + setup.out + "/with-faults"));
  if (setup.simulated()) {
    command.insert(command.end(), {runner::beside_program("hipsim"), "--arch", setup.arch,
                                   "--devices", "2", "--opengl", "--"});
  }
  command.insert(command.end(),
                 {runner::beside_program("hipcts"), "--level=" + setup.level, "--gtest_fail_fast",
                  "--gtest_color=no", "--gtest_filter=" + runner::join(tests, ":")});
  if (setup.simulated()) command.emplace_back("--allow=all");
  return command;
}

}  // namespace faults
