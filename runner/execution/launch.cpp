#include "runner/execution/launch.h"

#include <fmt/format.h>
#include <unistd.h>
#include <wordexp.h>

#include <filesystem>

#include "runner/support/files.h"

namespace runner {
namespace {

constexpr const char* kSimulatedDevices = "2";
constexpr const char* kAllowFlag = "--allow=";

Strings launcher_words(const std::string& launcher) {
  wordexp_t words{};
  if (wordexp(launcher.c_str(), &words, WRDE_NOCMD) != 0) {
    throw InvalidRun(fmt::format(
        "--launcher must be plain words, with closed quotes and no pipe or redirection: {}",
        launcher));
  }
  Strings result(words.we_wordv, words.we_wordv + words.we_wordc);
  wordfree(&words);
  return result;
}

std::string own_program(const std::string& name, const std::string& advice) {
  std::string path = beside_program(name);
  if (!std::filesystem::exists(path))
    throw UnusableStack(fmt::format("there is no {}; {}", path, advice));
  return path;
}

// What chose and tuned the stack, without which a replay would run on another.
Strings stack_variables() {
  Strings variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string setting = *variable;
    if (is_known_setting(setting.substr(0, setting.find('='))) ||
        matches_any({"LD_LIBRARY_PATH=?*", "LD_PRELOAD=?*"}, setting)) {
      variables.push_back(setting);
    }
  }
  return variables;
}

}  // namespace

Launch::Launch(const RunOptions& options)
    : options_(options),
      secrets_(options.launcher),
      prefix_(launcher_words(options.launcher)),
      launcher_words_(std::ssize(prefix_)) {
  if (options.on_simulator()) {
    prefix_.push_back(own_program("hipsim", "build it with -DHIPCTS_BUILD_SIM=ON"));
    if (!options.arch.empty()) prefix_.insert(prefix_.end(), {"--arch", options.arch});
    if (!options.machine.empty()) prefix_.insert(prefix_.end(), {"--machine", options.machine});
    prefix_.insert(prefix_.end(), {"--devices", kSimulatedDevices, "--seed",
                                   std::to_string(options.seed), "--opengl"});
    if (options.check) prefix_.emplace_back("--check");
  } else if (!options.machine.empty() || options.check) {
    throw InvalidRun(fmt::format("--{} needs --target sim", options.check ? "check" : "machine"));
  }
  // A given path is not checked, since it may exist only where the launcher leads.
  program_ = options.suite.empty()
                 ? own_program("hipcts", "build it, or name the test program with --suite")
                 : std::filesystem::absolute(options.suite).lexically_normal().string();
}

SimulatedMemory Launch::memory_for(const TestInfo& test) const {
  return options_.on_simulator() && test.area == "litmus" ? SimulatedMemory::strict
                                                          : SimulatedMemory::plain;
}

Strings Launch::words_up_to_program(SimulatedMemory memory) const {
  Strings words = prefix_;
  if (memory == SimulatedMemory::strict) {
    words.emplace_back("--strict");
    // Litmus tests race on purpose.
    if (options_.check) words.emplace_back("--ignore=shared-race");
  }
  if (options_.on_simulator()) words.emplace_back("--");
  words.push_back(program_);
  return words;
}

Strings Launch::command(int device, std::uint64_t seed, SimulatedMemory memory) const {
  Strings words = words_up_to_program(memory);
  words.insert(words.end(), options_.suite_arguments.begin(), options_.suite_arguments.end());
  words.push_back(fmt::format("--seed={}", seed));
  words.push_back("--level=" + options_.level);
  if (device != 0) words.push_back(fmt::format("--device={}", device));
  // A simulated GPU endangers nobody, unless it is to be treated like a real machine.
  const bool is_harmless = options_.on_simulator() && options_.machine.empty();
  const std::string allowed =
      options_.allowed.empty() && is_harmless ? "all" : join(options_.allowed, ",");
  if (!allowed.empty()) words.push_back(kAllowFlag + allowed);
  return words;
}

std::string Launch::shown(const Strings& command) const {
  const std::string launcher =
      launcher_words_ == 0 ? "" : secrets_.removed_from(options_.launcher) + " ";
  return without_secret_assignments(launcher +
                                    shell_line({command.begin() + launcher_words_, command.end()}));
}

std::string Launch::replay(const TestInfo& test, Strings tests, int device,
                           std::uint64_t seed) const {
  const SimulatedMemory memory = memory_for(test);
  Strings words = command(device, seed, memory);
  if (test.labels.empty() && words.back().starts_with(kAllowFlag)) words.pop_back();
  tests.push_back(test.name);
  words.insert(words.begin() + std::ssize(words_up_to_program(memory)),
               "--gtest_filter=" + join(tests, ":"));
  const Strings variables = stack_variables();
  return printable((variables.empty() ? "" : "env " + shell_line(variables) + " ") + shown(words));
}

}  // namespace runner
