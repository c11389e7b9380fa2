#include "tests/process/programs.h"

#include <fmt/ranges.h>
#include <sys/wait.h>

#include "common/harness.h"
#include "common/hip/files.h"
#include "kernels/process/programs/protocol.h"

namespace hipcts {
namespace {

std::string describe_ending(int status) {
  if (WIFSIGNALED(status)) return fmt::format("died ({})", strsignal(WTERMSIG(status)));
  return fmt::format("ended with status {}, not {}", WEXITSTATUS(status), programs::kSuccessStatus);
}

}  // namespace

std::string require_program_succeeds(std::vector<std::string> command,
                                     const EnvironmentChanges& changes,
                                     std::source_location where) {
  std::string shown;
  for (const std::string& change : changes) {
    if (change.find('=') != std::string::npos) shown += change + ' ';
  }
  shown += fmt::to_string(fmt::join(command, " "));
  command[0] = device_code_file("process/" + command[0], "process/programs/" + command[0]);

  EnvironmentChanges all_changes = changes;
  all_changes.push_back(fmt::format("{}={}", programs::kDeviceVariable, settings().device));
  ChildRun run = run_with_runtime(command, all_changes);
  if (!WIFEXITED(run.status) || WEXITSTATUS(run.status) != programs::kSuccessStatus) {
    throw Failure(fmt::format("{}: `{}` {}: {}", short_location(where), shown,
                              describe_ending(run.status), run.output));
  }
  count_values_checked(1);
  return std::move(run.output);
}

}  // namespace hipcts
