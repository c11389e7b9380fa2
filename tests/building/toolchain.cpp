#include "tests/building/toolchain.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <iterator>
#include <sstream>

#include "common/hip/hipcc.h"

namespace hipcts {
namespace {

ChildRun run_tool(const Command& command) {
  if (command.front() == "hipcc") return run_hipcc({command.begin() + 1, command.end()});
  const std::vector<std::string> settings = tool_settings();
  ChildRun run = run_child(Command{"/usr/bin/env"} + Command(settings.begin(), settings.end()) +
                               Command{"LC_ALL=C"} + command,
                           environ);
  if (run.status < 0) throw HarnessError(fmt::format("cannot run {}: {}", command[0], run.output));
  return run;
}

std::string without_text(std::string text, const std::string& unwanted) {
  for (std::size_t at = 0; (at = text.find(unwanted, at)) != std::string::npos;) {
    text.erase(at, unwanted.size());
  }
  return text;
}

// hipconfig may name a folder of several compilers, so the driver is asked for its own path.
std::filesystem::path clang_of_hipcc() {
  const std::string plan =
      BuildFolder().run({"hipcc", offload_arch(), "-###", "-c", "-x", "hip", "/dev/null"});
  const std::size_t end = plan.find(R"(" "-cc1")");
  if (end == std::string::npos) throw HarnessError("hipcc -### names no clang:\n" + plan);
  const std::size_t start = plan.rfind('"', end - 1) + 1;
  return std::filesystem::path(plan.substr(start, end - start)).replace_filename("clang++");
}

Installation find_installation() {
  Installation found{
      .root = hipconfig("--path"), .include = {}, .clang = clang_of_hipcc(), .host_flags = {}};
  std::istringstream flags(hipconfig("--cpp_config"));
  found.host_flags.assign(std::istream_iterator<std::string>(flags), {});
  for (const std::string& flag : found.host_flags) {
    if (!flag.starts_with("-I") || !std::filesystem::is_directory(flag.substr(2) + "/hip"))
      continue;
    found.include = flag.substr(2);
    return found;
  }
  throw Failure("hipconfig --cpp_config names no folder with HIP's headers: " + flags.str());
}

}  // namespace

Command operator+(Command first, const Command& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const Installation& installation() {
  static const Installation found = find_installation();
  return found;
}

std::string hipconfig(const std::string& option) {
  const auto program = std::filesystem::path(require_hipcc()).replace_filename("hipconfig");
  // Its warnings would mix with its answer.
  std::string answer = BuildFolder().run({"sh", "-c", R"("$0" "$1" 2>/dev/null)", program, option});
  answer.erase(answer.find_last_not_of(" \n") + 1);
  return answer;
}

bool is_in_path(const std::string& program) {
  return run_tool({"sh", "-c", R"(command -v "$0")", program}).status == 0;
}

std::string require_tool(const std::string& program) {
  require_capability(is_in_path(program), program + " in PATH");
  return program;
}

std::string offload_arch() { return "--offload-arch=" + device_architecture(); }

Command runtime_link_flags() {
  const std::string root = installation().root;
  return {"-L" + root + "/lib", "-L" + root + "/lib64", "-lamdhip64"};
}

std::string first_complaint(const std::string& output) {
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    for (const char* sign : {"error:", "multiple definition", "undefined reference"}) {
      if (line.find(sign) != std::string::npos) return line;
    }
  }
  return output;
}

ChildRun BuildFolder::try_run(const Command& command) const {
  ChildRun run = run_tool(command);
  run.output = without_text(run.output, path(""));
  return run;
}

std::string BuildFolder::run(const Command& command) const {
  ChildRun run = try_run(command);
  if (run.status == 0) return std::move(run.output);
  constexpr std::size_t kShownBytes = 4000;
  throw Failure(fmt::format("the build fails: {}\n{}\n{}", first_complaint(run.output),
                            without_text(fmt::format("{}", fmt::join(command, " ")), path("")),
                            run.output.substr(0, kShownBytes)));
}

std::string BuildFolder::make(const std::string& output, const Command& command) const {
  run(command + Command{"-o", path(output)});
  return path(output);
}

}  // namespace hipcts
