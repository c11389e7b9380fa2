#include "selftest/faults/setup.h"

#include "runner/support/files.h"

namespace faults {

Strings with_wrapper(const Strings& variables) {
  Strings words{"env", "LD_PRELOAD=" + runner::beside_program("../lib/hipcts/libhipcts_faults.so")};
  words.insert(words.end(), variables.begin(), variables.end());
  return words;
}

Strings suite_command(const Setup& setup, const Strings& tests, const Strings& variables) {
  Strings command = with_wrapper(variables);
  if (setup.simulated()) {
    command.insert(command.end(), {runner::beside_program("hipsim"), "--arch", setup.arch,
                                   "--devices", "2", "--"});
  }
  command.insert(command.end(),
                 {runner::beside_program("hipcts"), "--level=" + setup.level, "--gtest_fail_fast",
                  "--gtest_color=no", "--gtest_filter=" + runner::join(tests, ":")});
  return command;
}

}  // namespace faults
