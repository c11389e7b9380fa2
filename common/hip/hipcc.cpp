#include "common/hip/hipcc.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "common/build_facts.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"

namespace hipcts {
namespace {

// Expectations go by the release that built the suite, so another's hipcc would be misjudged.
bool is_of_the_builds_release(const std::string& hipcc) {
  const Version built = header_version();
  return run_child({"/usr/bin/env", "HIP_PLATFORM=amd", hipcc, "--version"}, environ)
             .output.find(fmt::format("HIP version: {}.{}.", built.major, built.minor)) !=
         std::string::npos;
}

std::string find_hipcc() {
  std::string built(kBuildsHipcc);
  if (access(built.c_str(), X_OK) == 0) return built;
  std::vector<std::string> places{"/opt/rocm/bin/hipcc", "hipcc"};
  if (const char* const rocm = std::getenv("ROCM_PATH")) {
    places.insert(places.begin(), fmt::format("{}/bin/hipcc", rocm));
  }
  for (const std::string& hipcc : places) {
    if (is_of_the_builds_release(hipcc)) return hipcc;
  }
  return "";
}

}  // namespace

const std::string& require_hipcc() {
  require_amd("compiling with hipcc");
  static const std::string hipcc = find_hipcc();
  if (hipcc.empty()) {
    throw Skip(fmt::format("needs the hipcc of HIP {}.{}, in ROCM_PATH, /opt/rocm or PATH",
                           header_version().major, header_version().minor));
  }
  return hipcc;
}

std::string code_object_flag() {
  // Later compilers default to version 6, which these cannot load.
  const bool is_old = header_version().major == 6 && runtime_version() < Version{6, 3};
  return is_old ? "-mcode-object-version=5" : "";
}

std::vector<std::string> tool_settings() {
  if (runtime_version() == header_version()) return {"HIP_PLATFORM=amd"};
  // The folder that swaps the runtime may hold libraries with which tools do not start or link.
  return {"-u", "LD_LIBRARY_PATH", "HIP_PLATFORM=amd"};
}

ChildRun run_hipcc(const std::vector<std::string>& arguments, std::chrono::seconds processor_time) {
  const std::string& hipcc = require_hipcc();
  std::vector<std::string> command{"/bin/sh", "-c", R"(ulimit -S -t "$0" && exec env "$@")",
                                   std::to_string(processor_time.count())};
  for (const std::string& setting : tool_settings()) command.push_back(setting);
  if (hipcc == kBuildsHipcc && !kBuildsRocmPath.empty()) {
    command.push_back(fmt::format("ROCM_PATH={}", kBuildsRocmPath));
  }
  command.push_back(hipcc);
  if (const std::string flag = code_object_flag(); !flag.empty()) command.push_back(flag);
  command.insert(command.end(), arguments.begin(), arguments.end());
  ChildRun run = run_child(command, environ);
  if (run.status < 0) throw HarnessError(fmt::format("cannot run {}: {}", hipcc, run.output));
  return run;
}

}  // namespace hipcts
