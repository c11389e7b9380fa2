#include "tests/building/program.h"

#include <sys/wait.h>

#include <optional>
#include <sstream>

#include "common/hip/with_runtime.h"

namespace hipcts {
namespace {

std::string how_it_ended(const ChildRun& run, const std::string& last_words) {
  return fmt::format("{}: {}",
                     WIFSIGNALED(run.status)
                         ? fmt::format("dies ({})", strsignal(WTERMSIG(run.status)))
                         : fmt::format("exits with {}", WEXITSTATUS(run.status)),
                     last_words);
}

// Returns the number of the check to go on with, if one of them ended the program.
std::optional<int> run_checks_from(const std::string& program, int first) {
  const ChildRun run =
      run_with_runtime({program, std::to_string(first), std::to_string(settings().device)});
  constexpr std::string_view kChecking = "checking ";
  int next = first;
  bool finished = false;
  std::string open_check;
  std::string last_words;
  std::istringstream lines(run.output);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kChecking)) {
      open_check = line.substr(kChecking.size());
      ++next;
    } else if (line.starts_with("got ")) {
      const std::string want = line.substr(line.rfind(' ') + 1);
      if (!line.starts_with("got " + want + ",")) fail(fmt::format("{}: {}", open_check, line));
      count_values_checked(1);
      open_check.clear();
    } else if (line == "every check was made") {
      finished = true;
    } else {
      last_words += line + ' ';
    }
  }
  if (finished && run.status == 0) return std::nullopt;
  const char* const moment = finished ? "after its checks" : "before its checks";
  fail(fmt::format("{}: the program {}", open_check.empty() ? moment : open_check,
                   how_it_ended(run, last_words)));
  return open_check.empty() ? std::nullopt : std::optional(next);
}

}  // namespace

std::string program_include_folder() { return suite_file("sources"); }

std::string program_source(std::string_view file) {
  const auto path = suite_file("sources/kernels/building/programs") / file;
  if (!exists(path)) throw HarnessError(fmt::format("{} is missing", path.string()));
  return path;
}

Command hipcc_for_programs() {
  // Debian's hipcc alone would link relocatable device code with another release's lld.
  return {"hipcc", "-std=c++17", "-I" + program_include_folder(),
          "-B" + installation().clang.parent_path().string()};
}

Command fewer_headers() {
  if (settings().level == Level::exhaustive) return {};
  return Command{"-nogpuinc", "-DAPI_HEADER_ONLY"} + installation().host_flags;
}

void expect_checks_hold(const std::string& program) {
  for (std::optional<int> first = 0; first;) first = run_checks_from(program, *first);
}

}  // namespace hipcts
