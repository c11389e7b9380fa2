#include "common/hip/with_runtime.h"

#include <fmt/format.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "common/platform/platform.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

constexpr const char* kRuntimeLibrary = kAmd ? "libamdhip64" : "libcudart";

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

}  // namespace

ChildRun run_with_runtime(const std::vector<std::string>& command,
                          const EnvironmentChanges& changes) {
  std::vector<std::string> entries = environment_with(changes);
  std::vector<char*> environment(entries.size() + 1);
  std::ranges::transform(entries, environment.begin(), [](auto& entry) { return entry.data(); });
  ChildRun run = run_child(command, environment.data());
  if (run.status < 0) throw HarnessError(fmt::format("cannot run {}: {}", command[0], run.output));
  return run;
}

}  // namespace hipcts
