#include "common/program/fresh_process.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <vector>

#include "common/program/command_line.h"
#include "common/program/execution.h"

namespace hipcts {
namespace {

// Unusual statuses, so that a stray exit(0) is not taken for a pass.
constexpr int status_for(Ending ending) { return 40 + static_cast<int>(ending); }

// Returns the wait status, or -1 with errno set.
int run_to_end(std::vector<std::string> arguments, int output) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  int status = -1;
  if (error == 0) TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return status;
}

std::string contents_of(int file) {
  std::string text(lseek(file, 0, SEEK_END), '\0');
  if (pread(file, text.data(), text.size(), 0) < 0) return std::strerror(errno);
  return text;
}

}  // namespace

void run_in_fresh_process(const TestCase& test) {
  std::vector<std::string> arguments = settings_as_arguments();
  arguments.insert(arguments.begin(), std::filesystem::read_symlink("/proc/self/exe"));
  arguments.push_back("--fresh-test=" + test.full_name());

  const int file = memfd_create("hipcts-output", MFD_CLOEXEC);
  const int status = file < 0 ? -1 : run_to_end(arguments, file);
  const std::string output = status < 0 ? std::strerror(errno) : contents_of(file);
  close(file);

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
