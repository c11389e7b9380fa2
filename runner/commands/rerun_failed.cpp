#include <fmt/format.h>

#include "runner/commands/commands.h"
#include "runner/execution/selection.h"
#include "runner/reports/files.h"
#include "runner/results/json.h"

namespace runner {
namespace {

Strings patterns_of_what_failed(const Results& earlier, bool strict) {
  Strings patterns;
  for (const TestResult& test : earlier.tests) {
    if (!is_unexpected(test.status) && !(strict && earlier.fails_conformance(test))) continue;
    if (test.name == kBasicCallsWork) patterns.push_back(fmt::format("{}.*", kBasicsSuite));
    if (!test.is_of_run()) patterns.push_back(test.name);
    patterns.insert(patterns.end(), test.damaged_by.begin(), test.damaged_by.end());
  }
  return patterns;
}

}  // namespace

void select_what_failed(RunOptions& options, const std::function<bool(const char*)>& is_given) {
  if (!is_given("--out")) options.out = kFolderOfRerun;
  if (!options.list) {
    refuse_to_overwrite(options.rerun_failed, options.out);
    withdraw_reports(options.out);
  }
  const Results earlier = read_results(results_path(options.rerun_failed));
  options.only = patterns_of_what_failed(earlier, options.strict);
  if (options.only.empty()) {
    throw InvalidRun(fmt::format("nothing is selected: no test of {} has an unexpected result",
                                 options.rerun_failed));
  }
  if (!is_given("--level") && contains(kLevels, earlier.level)) options.level = earlier.level;
  if (!is_given("--seed")) options.seed = earlier.seed;
  if (!is_given("--repeat")) options.repeat = std::max(earlier.repeat, 1);
  if (!is_given("--arch") && options.on_simulator()) options.arch = earlier.stack.arch;
  // Damage shows only in the process of the test that does it.
  const auto is_damaged = [](const TestResult& test) { return !test.damaged_by.empty(); };
  if (!is_given("--jobs") && std::ranges::any_of(earlier.tests, is_damaged)) options.jobs = 1;
  if (options.suite_arguments.empty() && !earlier.arguments.empty()) {
    std::fputs(fmt::format("hipcts-run: that run also had these arguments, which this one lacks: "
                           "-- {}\n",
                           shell_line(earlier.arguments))
                   .c_str(),
               stderr);
  }
}

}  // namespace runner
