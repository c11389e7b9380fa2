#include "selftest/faults/planting.h"

#include <algorithm>
#include <mutex>

#include "runner/execution/process.h"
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

}  // namespace

std::vector<Fault> derive_faults(const Baseline& baseline) {
  std::vector<const Baseline::value_type*> quickest_first;
  for (const auto& entry : baseline) quickest_first.push_back(&entry);
  std::ranges::sort(quickest_first, {}, [](const auto* entry) {
    return std::tie(entry->second.seconds, entry->first);
  });

  // A fault that any test can meet counts, even if no test that covers the function meets it.
  std::map<std::string, Fault> by_name;
  std::map<std::string, Strings> covering;
  for (const auto* entry : quickest_first) {
    const auto& [name, test] = *entry;
    for (const std::string& function : test.covers) {
      Strings& witnesses = covering[function];
      if (test.passed) witnesses.push_back(name);
    }
    for (const std::string& fault : test.runtime_faults) by_name[fault];
    if (!test.passed) continue;
    for (const std::string& fault : test.machine_faults) {
      by_name[fault].in_machine = true;
      by_name[fault].witnesses.push_back(name);
    }
  }
  std::vector<Fault> faults;
  for (auto& [name, fault] : by_name) {
    fault.name = name;
    if (!fault.in_machine) {
      const auto covered = covering.find(name.substr(0, name.find(':')));
      if (covered == covering.end()) continue;
      fault.witnesses = covered->second;
    }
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
  return std::nullopt;
}

}  // namespace faults
