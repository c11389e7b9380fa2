#include "common/program/child_program.h"

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace hipcts {
namespace {

// Returns the wait status, or -1 with errno set.
int run_to_end(std::vector<std::string> arguments, char* const* environment, int output) {
  std::vector<char*> argv;
  argv.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) argv.push_back(argument.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environment);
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

ChildRun run_child(std::vector<std::string> arguments, char* const* environment) {
  const int file = memfd_create("hipcts-output", MFD_CLOEXEC);
  const int status = file < 0 ? -1 : run_to_end(std::move(arguments), environment, file);
  ChildRun run{status, status < 0 ? std::strerror(errno) : contents_of(file)};
  close(file);
  return run;
}

}  // namespace hipcts
