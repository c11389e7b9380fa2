#include "runner/coverage/api.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runner/coverage/declarations.h"
#include "runner/support/error.h"
#include "runner/support/files.h"

namespace runner {
namespace {

constexpr std::size_t kMaxHeaderMebibytes = 4;

std::string folder_holding(const Strings& folders, const std::string& file) {
  for (const std::string& folder : folders) {
    if (std::filesystem::exists(std::filesystem::path(folder) / file)) return folder;
  }
  throw InvalidRun(fmt::format("there is no {} in {}; name its folder with --headers", file,
                               join(folders, " or ")));
}

void add_headers(Strings& paths, const std::string& folder, const Strings& globs) {
  Strings found;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (matches_any(globs, entry.path().filename())) found.push_back(entry.path());
  }
  std::sort(found.begin(), found.end());
  paths.insert(paths.end(), found.begin(), found.end());
}

std::string version_in(const std::string& path) {
  Strings parts;
  for (const std::string& line : split(read_file(path, kMaxHeaderMebibytes), '\n')) {
    const Strings words = split(replace_all(line, "\r", ""), ' ');
    const Strings wanted{"HIP_VERSION_MAJOR", "HIP_VERSION_MINOR", "HIP_VERSION_PATCH"};
    if (words.size() > 2 && contains(wanted, words[1])) parts.push_back(words.back());
  }
  return printable(join(parts, "."));
}

void add_functions(Api& api, const std::filesystem::path& path, const CoverageRules& rules) {
  const std::string header = printable(path.filename());
  const std::string text = read_file(path, kMaxHeaderMebibytes);
  std::vector<Declaration> declarations;
  try {
    declarations = functions_in(text);
  } catch (const InvalidRun& error) {
    throw InvalidRun(path.string() + ": " + error.what());
  }
  for (const Declaration& declared : declarations) {
    const std::string full_name = printable(declared.space + declared.name);
    if (const std::string reason = reason_among(rules.not_api, full_name, header);
        !reason.empty()) {
      api.excluded.emplace(full_name, reason);
      continue;
    }
    // hipLaunchKernelGGL shares a header with the kernel language.
    const bool of_runtime =
        matches_any(rules.runtime_headers, header) || declared.name.starts_with("hipLaunch");
    const ApiFunction first{header, of_runtime, declared.deprecated};
    api.functions.emplace(printable(declared.name), first).first->second.deprecated &=
        declared.deprecated;
  }
}

}  // namespace

Api read_api(const Strings& folders, const CoverageRules& rules) {
  const std::string hip = folder_holding(folders, "hip/hip_runtime_api.h") + "/hip";
  Strings paths;
  add_headers(paths, hip, {"*.h"});
  add_headers(paths, folder_holding(folders, "__clang_hip_math.h"), {"__clang_hip_*.h"});
  add_headers(paths, hip + "/amd_detail", {"*.h", "*.hpp"});

  Api api;
  api.version = version_in(hip + "/hip_version.h");
  for (const std::string& path : paths) add_functions(api, path, rules);
  for (const auto& [name, function] : api.functions) api.excluded.erase(name);
  return api;
}

}  // namespace runner
