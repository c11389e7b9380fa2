#include "common/program/fresh_process.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <vector>

#include "common/program/child_program.h"
#include "common/program/command_line.h"
#include "common/program/execution.h"

namespace hipcts {
namespace {

// Unusual statuses, so that a stray exit(0) is not taken for a pass.
constexpr int status_for(Ending ending) { return 40 + static_cast<int>(ending); }

}  // namespace

void run_in_fresh_process(const TestCase& test) {
  std::vector<std::string> arguments = settings_as_arguments();
  arguments.insert(arguments.begin(), std::filesystem::read_symlink("/proc/self/exe"));
  arguments.push_back("--fresh-test=" + test.full_name());

  const auto [status, output] = run_child(arguments, environ);
  if (status < 0) {
    report_harness_error("cannot start a fresh process: " + output);
  } else if (WIFSIGNALED(status)) {
    ADD_FAILURE() << output << "the test's process died: " << strsignal(WTERMSIG(status));
  } else if (WEXITSTATUS(status) == status_for(Ending::pass)) {
    std::fwrite(output.data(), 1, output.size(), stdout);
  } else if (WEXITSTATUS(status) == status_for(Ending::skip)) {
    GTEST_SKIP() << output;
  } else if (WEXITSTATUS(status) == status_for(Ending::fail)) {
    ADD_FAILURE() << output;
  } else {
    ADD_FAILURE() << output << "the test's process exited with status " << WEXITSTATUS(status);
  }
}

int serve_fresh_test(const std::string& full_name, const Fixture& fixture) {
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  divert_reports([](const Note& note) { std::puts(note.text.c_str()); });
  const int status = status_for(run_single(full_name, fixture));
  print_measurements();
  if (status == status_for(Ending::fail)) print_calls();
  // A process that can't be trusted with a test may also hang in its exit handlers.
  if (last_record().retire) _exit(status);
  return status;
}

}  // namespace hipcts
