#include "tests/process/programs.h"

#include <fmt/ranges.h>
#include <link.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/harness.h"
#include "common/hip/files.h"
#include "common/program/child_program.h"
#include "kernels/process/programs/protocol.h"
#include "tests/process/platform.h"

namespace hipcts {
namespace {

// This program may have found the runtime by a path of its own, which the others lack.
std::string library_path_with_runtime() {
  std::string path;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t, void* found) {
        const std::filesystem::path file = library->dlpi_name;
        if (!file.filename().string().starts_with(kRuntimeLibrary)) return 0;
        *static_cast<std::string*>(found) = file.parent_path();
        return 1;
      },
      &path);
  if (path.empty()) throw HarnessError(fmt::format("{} is not loaded", kRuntimeLibrary));
  const char* const inherited = std::getenv("LD_LIBRARY_PATH");
  return inherited == nullptr || *inherited == '\0' ? path : fmt::format("{}:{}", inherited, path);
}

std::vector<std::string> environment_with(EnvironmentChanges changes) {
  changes.push_back(fmt::format("{}={}", programs::kDeviceVariable, settings().device));
  changes.push_back("LD_LIBRARY_PATH=" + library_path_with_runtime());
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  for (const std::string& change : changes) {
    const std::size_t equals = change.find('=');
    const std::string start = change.substr(0, equals) + '=';
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(start); });
    if (equals != std::string::npos) entries.push_back(change);
  }
  return entries;
}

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

  std::vector<std::string> entries = environment_with(changes);
  std::vector<char*> environment(entries.size() + 1);
  std::ranges::transform(entries, environment.begin(), [](auto& entry) { return entry.data(); });
  ChildRun run = run_child(command, environment.data());
  if (run.status < 0) throw HarnessError(fmt::format("cannot run {}: {}", command[0], run.output));
  if (!WIFEXITED(run.status) || WEXITSTATUS(run.status) != programs::kSuccessStatus) {
    throw Failure(fmt::format("{}: `{}` {}: {}", short_location(where), shown,
                              describe_ending(run.status), run.output));
  }
  count_values_checked(1);
  return std::move(run.output);
}

}  // namespace hipcts
