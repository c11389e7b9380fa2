#include "selftest/faults/planting.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>

#include "runner/execution/process.h"
#include "runner/results/json.h"
#include "runner/support/error.h"

namespace faults {
namespace {

// For each test. One under a fault may wait for the harness's own time limits first.
constexpr double kSecondsUntilHung = 60;
constexpr std::size_t kTestsInOneProcess = 100;
constexpr std::string_view kStart = "[ RUN      ] ";

struct Verdict {
  bool passed = false;
  std::string last_test;
  bool says_nothing = false;  // our side broke
};

Verdict run_until_failure(const Setup& setup, const Strings& tests, const Strings& variables) {
  runner::Process process(suite_command(setup, tests, variables));
  std::string output;
  runner::Stopwatch in_this_test;
  bool hung = false;
  for (std::size_t seen = 0; !hung && process.read(output); seen = output.size()) {
    if (output.find(kStart, seen) != std::string::npos) in_this_test = {};
    hung = in_this_test.seconds() > kSecondsUntilHung;
  }
  if (!hung && process.ended_well()) return {.passed = true, .last_test = {}};

  // After a failure GoogleTest still announces the tests that it leaves out.
  output.resize(std::min(output.size(), output.find("[  FAILED  ] ")));
  const std::size_t start = output.rfind(kStart);
  if (start == std::string::npos) throw runner::InvalidRun("the suite did not start:\n" + output);
  output.erase(0, start + kStart.size());
  const bool ours = output.find("hipsim: not simulated") != std::string::npos ||
                    output.find("error in hipcts itself") != std::string::npos;
  return {false, output.substr(0, output.find('\n')), ours};
}

bool passes_without_faults(const Setup& setup, const std::string& test) {
  static std::mutex mutex;
  static std::set<std::string> passing;
  if (const std::lock_guard lock(mutex); passing.contains(test)) return true;
  if (!run_until_failure(setup, {test}, {}).passed) return false;
  const std::lock_guard lock(mutex);
  passing.insert(test);
  return true;
}

// Those that fail in a way that no expectation describes.
Strings red_tests(const Setup& setup, const Strings& tests, const Strings& variables) {
  static std::atomic<unsigned> runs = 0;
  const std::string out = setup.out + "/known-" + std::to_string(runs++);
  Strings command = runner_command(setup, out, variables);
  command.insert(command.end(), {"--jobs=1", fmt::format("--timeout={}", kSecondsUntilHung),
                                 "--filter=" + runner::join(tests, ":")});
  runner::Process run(command);
  for (std::string output; run.read(output);) output.clear();
  const runner::Results results = runner::read_results(out + "/results.json");
  std::filesystem::remove_all(out);
  Strings red;
  for (const runner::TestResult& test : results.tests) {
    using enum runner::Status;
    const bool is_red = test.status == fail || test.status == crash || test.status == timeout;
    if (is_red && !test.is_of_run()) red.push_back(test.name);
  }
  return red;
}

std::optional<std::string> known_failure_that_changes(const Setup& setup, const Fault& fault,
                                                      const std::string& variable) {
  Strings tests = fault.known_failures;
  tests.resize(std::min(tests.size(), kTestsInOneProcess));
  if (tests.empty()) return std::nullopt;
  for (const std::string& test : red_tests(setup, tests, {variable})) {
    if (red_tests(setup, {test}, {}).empty()) return test;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Fault> derive_faults(const Baseline& baseline) {
  std::vector<const Baseline::value_type*> quickest_first;
  for (const auto& entry : baseline) quickest_first.push_back(&entry);
  std::ranges::sort(quickest_first, {}, [](const auto* entry) {
    return std::tie(entry->second.seconds, entry->first);
  });

  // A fault that any test can meet counts, even if no test that covers the function meets it.
  std::set<std::string> in_runtime;
  std::map<std::string, Fault> of_function;
  std::map<std::string, Fault> in_machine;
  for (const auto* entry : quickest_first) {
    const TracedTest& test = entry->second;
    const auto add_test_to = [&](Fault& fault) {
      if (test.passed) fault.witnesses.push_back(entry->first);
      if (test.is_known_failure) fault.known_failures.push_back(entry->first);
    };
    in_runtime.insert(test.runtime_faults.begin(), test.runtime_faults.end());
    for (const std::string& function : test.covers) add_test_to(of_function[function]);
    for (const std::string& fault : test.machine_faults) add_test_to(in_machine[fault]);
  }
  std::vector<Fault> faults;
  for (const std::string& name : in_runtime) {
    const auto covered = of_function.find(name.substr(0, name.find(':')));
    if (covered != of_function.end()) faults.emplace_back(covered->second).name = name;
  }
  for (auto& [name, fault] : in_machine) {
    if (fault.witnesses.empty()) continue;
    fault.name = name;
    fault.in_machine = true;
    faults.push_back(std::move(fault));
  }
  return faults;
}

std::optional<std::string> find_catcher(const Setup& setup, const Fault& fault) {
  const std::string variable = (fault.in_machine ? "HIPSIM_FAULT=" : "HIPCTS_FAULT=") + fault.name;
  for (Strings left = fault.witnesses; !left.empty();) {
    const auto end = left.begin() + std::min(left.size(), kTestsInOneProcess);
    const Verdict verdict = run_until_failure(setup, {left.begin(), end}, {variable});
    if (verdict.passed) {
      left.erase(left.begin(), end);
    } else if (!verdict.says_nothing && passes_without_faults(setup, verdict.last_test)) {
      return verdict.last_test;
    } else if (std::erase(left, verdict.last_test) == 0) {
      throw runner::InvalidRun("the suite ran " + verdict.last_test + ", which was not asked for");
    }
  }
  return known_failure_that_changes(setup, fault, variable);
}

}  // namespace faults
