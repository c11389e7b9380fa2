#include "selftest/reproducers/trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "runner/execution/process.h"
#include "runner/support/files.h"
#include "selftest/reproducers/command.h"

namespace reproducers {
namespace {

namespace fs = std::filesystem;
using runner::Expectation;
using runner::Strings;

constexpr double kSecondsToCompile = 600;
constexpr double kSecondsToRun = 300;

struct Exit {
  std::optional<int> status;  // none if it was killed
  std::string output;
};

Exit run_in(const fs::path& folder, Strings command, double seconds) {
  command.insert(command.begin(), {"env", "--chdir", folder});
  runner::Process process(std::move(command));
  Exit exit;
  for (const runner::Stopwatch stopwatch; process.read(exit.output);) {
    if (stopwatch.seconds() < seconds) continue;
    exit.output += fmt::format("\nstill running after {} s", seconds);
    return exit;
  }
  exit.status = process.exit_status();
  if (!exit.status) exit.output += "\n" + process.ending();
  return exit;
}

// Only a success is kept, so a compiler that was killed or missing is asked again.
Exit compile(const Expectation& entry, const Command& command, const runner::Stack& stack,
             const fs::path& folder) {
  const std::string stamp = runner::digest_of(entry.reproducer + stack.arch + stack.compiler +
                                              stack.header_version + stack.hip_version);
  if (fs::exists(folder / stamp) && fs::exists(folder / entry.id)) return {0, ""};
  fs::remove_all(folder);
  fs::create_directories(folder);
  runner::replace_file(folder / (entry.id + ".hip"), entry.reproducer);

  Strings words{"hipcc"};
  const auto names_gpu = [](const std::string& flag) { return flag.starts_with("--offload-arch"); };
  if (std::ranges::none_of(command.flags, names_gpu))
    words.push_back("--offload-arch=" + stack.arch);
  words.insert(words.end(), command.flags.begin(), command.flags.end());
  words.insert(words.end(), {entry.id + ".hip", "-o", entry.id});
  Exit exit = run_in(folder, words, kSecondsToCompile);
  if (exit.status == 0) runner::replace_file(folder / stamp, "");
  return exit;
}

Trial observe(const Expectation& entry, const Command& command, const Bench& bench) {
  constexpr int kCannotRunCommand = 126;
  const runner::Stack& stack = bench.results.stack;
  const fs::path folder = fs::absolute(bench.folder) / stack.arch / entry.id;
  const Exit compiled = compile(entry, command, stack, folder);
  if (compiled.status.value_or(kCannotRunCommand) >= kCannotRunCommand) {
    return {Trial::other, compiled.output, ""};
  }
  if (compiled.status != 0) {
    return {command.runs ? Trial::unbuilt : Trial::wrong, compiled.output, ""};
  }
  if (!command.runs) return {Trial::right, "", ""};

  Strings words{"./" + entry.id};
  if (stack.simulated) {
    words.insert(words.begin(), {runner::beside_program("hipsim"), "--arch", stack.arch,
                                 "--devices", "2", "--opengl", "--"});
  }
  const Exit exit = run_in(folder, words, kSecondsToRun);
  // A gap in the simulator ends a forked child as a crash would.
  const bool met_gap = exit.output.find("hipsim: not simulated") != std::string::npos;
  const int status = std::min<int>(exit.status.value_or(Trial::other), Trial::other);
  return {met_gap || status > Trial::cannot_tell ? Trial::other : Trial::Ending(status),
          exit.output, ""};
}

// As when the architecture lacks what the defect is about.
bool all_its_tests_skip(const Expectation& entry, const runner::Results& results) {
  std::size_t skips = 0;
  for (const runner::TestResult& test : results.tests) {
    if (!entry.names(test.name)) continue;
    if (!test.could_not_run()) return false;
    ++skips;
  }
  return skips != 0;
}

std::vector<Trial::Ending> endings_allowed(const Expectation& entry, const Command& command,
                                           const Bench& bench) {
  // The flags that count are the reproducer's, and not those that the suite was built with.
  runner::Stack stack = bench.results.stack;
  stack.device_flags = runner::join(command.flags, " ");
  std::vector endings{Trial::right, Trial::cannot_tell};
  if (!bench.is_newest_release) endings.push_back(Trial::unbuilt);
  if (!entry.applies_to(stack)) return endings;

  stack.device_flags.clear();
  if (entry.binds_on(stack) && !all_its_tests_skip(entry, bench.results)) {
    endings = {};
    if (entry.intermittent) endings.push_back(Trial::right);
    // It is written for the newest release's headers.
    if (!bench.is_newest_release) endings.push_back(Trial::unbuilt);
  }
  endings.insert(endings.begin(), Trial::wrong);
  return endings;
}

}  // namespace

Trial try_reproducer(const Expectation& entry, const Bench& bench) {
  static const runner::Pattern kVerdict(": got .*, want ");
  const std::optional<Command> command = command_of(entry);
  if (!command) return {Trial::other, "", "its first line is not a command of the usual form"};
  Trial trial = observe(entry, *command, bench);

  const std::vector<Trial::Ending> allowed = endings_allowed(entry, *command, bench);
  if (std::ranges::find(allowed, trial.ending) == allowed.end()) {
    Strings names;
    for (const Trial::Ending ending : allowed) names.push_back(name_of(ending));
    trial.objection = "its entry wants: " + runner::join(names, ", or ");
  } else if (trial.ending == Trial::wrong && command->runs && !kVerdict.occurs_in(trial.output)) {
    trial.objection = "it does not print '...: got X, want Y'";
  }
  return trial;
}

std::string name_of(Trial::Ending ending) {
  return std::array{"no defect", "shows the defect", "cannot tell", "does not compile",
                    "ends otherwise"}
      .at(ending);
}

}  // namespace reproducers
