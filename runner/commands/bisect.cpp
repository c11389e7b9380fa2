#include "runner/commands/bisect.h"

#include <fmt/format.h>

#include <algorithm>

#include "runner/results/causes.h"
#include "runner/support/interruption.h"

namespace runner {
namespace {

ExitStatus step(ExitStatus status, const std::string& reason) {
  const char* word = status == kSuccess ? "good" : status == kUnexpected ? "bad" : "skip";
  say(fmt::format("Bisect:      {}, since {}\n", word, reason));
  return status;
}

}  // namespace

ExitStatus conclude_bisect_step(const Results& results, const Tests& selected) {
  throw_if_interrupted();
  const auto is_asked_for = [&selected](const TestResult& test) {
    const auto info = std::ranges::find(selected, test.name, &TestInfo::name);
    return info == selected.end() ? test.name != kBasicCallsWork : info->is_asked_for;
  };
  const auto broken = std::ranges::find(results.tests, kBasicCallsWork, &TestResult::name);
  const bool basics_are_broken = broken != results.tests.end();
  bool lacks_a_file = false;
  for (const TestResult& test : results.tests) {
    if (!is_unexpected_failure(test.status) || !test.ran()) continue;
    lacks_a_file |= reports_unbuilt_file(test.name);
    if (is_asked_for(test) && (!basics_are_broken || checks_basic_call(test.name))) {
      return step(kUnexpected,
                  basics_are_broken ? title_of_broken_call(*broken) : test.name + " failed");
    }
  }
  if (basics_are_broken) {
    return step(kBisectSkip,
                title_of_broken_call(*broken) + "; to bisect that, select --area basics");
  }
  if (lacks_a_file) return step(kBisectSkip, "a file of the suite did not compile");
  if (!results.complete) return step(kBisectSkip, "the run is incomplete");
  if (Tally(results.tests).of(Status::error) != 0) {
    return step(kBisectSkip, "hipcts could not judge a test");
  }
  if (std::ranges::none_of(results.tests, &TestResult::ran)) {
    return step(kBisectSkip, "no test ran");
  }
  return step(kSuccess, "nothing failed unexpectedly");
}

}  // namespace runner
