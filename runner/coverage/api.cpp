#include "runner/coverage/api.h"

#include <fmt/format.h>

#include <filesystem>

#include "api/functions.h"
#include "api/headers.h"
#include "runner/support/error.h"
#include "runner/support/files.h"

namespace runner {
namespace {

std::string folder_holding(const Strings& folders, const std::string& file) {
  for (const std::string& folder : folders) {
    if (!std::filesystem::exists(std::filesystem::path(folder) / file)) continue;
    if (folder.find(':') == std::string::npos) return folder;
    throw InvalidRun(folder + ": the compiler cannot search a folder with a colon in its name");
  }
  throw InvalidRun(fmt::format("there is no {} in {}; name its folder with --headers", file,
                               join(folders, " or ")));
}

api::Headers headers_of_build() {
  const std::string path = beside_program("../share/hipcts/declarations.json");
  api::Headers headers = std::filesystem::exists(path) ? api::load_headers(path) : api::Headers();
  if (!headers.declarations.empty()) return headers;
  throw InvalidRun("no headers for AMD GPUs were read when this runner was built; give --headers" +
                   (headers.errors.empty() ? "" : "\n" + headers.errors));
}

// hipcc passes its flags through a shell, so the folders go by the environment.
api::Headers headers_in(const Strings& folders) {
  const std::string hip = folder_holding(folders, "hip/hip_runtime_api.h");
  const std::string clang = folder_holding(folders, "__clang_hip_math.h");
  return api::parse_headers(
      {"env", "HIP_PLATFORM=amd", fmt::format("CPATH={}:{}", hip, clang), "hipcc"}, hip + "/hip");
}

api::Headers read_headers(const Strings& folders) {
  try {
    return folders.empty() ? headers_of_build() : headers_in(folders);
  } catch (const std::runtime_error& error) {
    throw InvalidRun(printable(error.what()));
  }
}

}  // namespace

Api read_api(const Strings& folders, const CoverageRules& rules) {
  const api::Headers headers = read_headers(folders);
  Api result{.version = printable(headers.version), .errors = printable(headers.errors)};
  for (const api::Declaration& declared : headers.declarations) {
    const std::string header = printable(declared.header);
    const std::string full_name = printable(declared.space + declared.name);
    if (const std::string reason = reason_among(rules.not_api, full_name, header);
        !reason.empty()) {
      result.excluded.emplace(full_name, reason);
      continue;
    }
    // The headers catch the functions of a later release, which the table lacks.
    const bool of_runtime =
        api::find_function(declared.name) != nullptr || matches_any(rules.runtime_headers, header);
    const ApiFunction first{header, of_runtime, declared.deprecated};
    result.functions.emplace(printable(declared.name), first).first->second.deprecated &=
        declared.deprecated;
  }
  for (const auto& [name, function] : result.functions) result.excluded.erase(name);
  return result;
}

}  // namespace runner
