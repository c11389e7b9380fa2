#include "runner/execution/basic_calls.h"

#include <fmt/format.h>

#include <memory>

#include "runner/execution/worker.h"
#include "runner/results/causes.h"

namespace runner {
namespace {

struct BrokenCall {
  const TestInfo* test;
  Attempt attempt;
};

// Without a judge, no failure is expected.
std::optional<BrokenCall> first_broken_call(const Launch& launch, const Judge* judge,
                                            const Tests& basics, int device) {
  std::unique_ptr<Worker> worker;
  for (const TestInfo& test : basics) {
    // It is not probed, since a probe relies on the very calls that are in doubt.
    if (!worker || !worker->is_usable()) worker = std::make_unique<Worker>(launch, device);
    Attempt attempt =
        worker->run(test.name, launch.options().seed, launch.options().test_timeout());
    if (!has_failed(attempt.outcome)) continue;
    if (judge == nullptr || is_unexpected(judge->expected_of(test.name).judge(attempt).status)) {
      return BrokenCall{&test, std::move(attempt)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<TestResult> check_basic_calls(const Launch& launch, const Judge& judge,
                                            const Tests& basics, int device) {
  const std::optional<BrokenCall> broken = first_broken_call(launch, &judge, basics, device);
  if (!broken) return std::nullopt;
  Worker(launch, device).probe();  // A lost device fails any test, and is no call's fault.
  if (!first_broken_call(launch, &judge, {*broken->test}, device)) return std::nullopt;
  TestResult result = judge.expected_of(kBasicCallsWork).judge(broken->attempt);
  if (!is_unexpected(result.status)) return std::nullopt;
  result.name = kBasicCallsWork;
  result.area = kAreaOfRun;
  result.origin = broken->test->origin;
  result.covers = broken->test->covers;
  result.replay = launch.replay(*broken->test, {}, device, launch.options().seed);
  return result;
}

std::string explain_failed_probe(const Launch& launch, const Tests& basics, int device) {
  constexpr std::size_t kMaxLines = 12;
  const std::optional<BrokenCall> broken = first_broken_call(launch, nullptr, basics, device);
  if (!broken || broken->test == &basics.front()) return "";
  TestResult result;
  result.outcome = broken->attempt.outcome;
  result.message = broken->attempt.message();
  result.covers = broken->test->covers;
  return fmt::format("{}\n{}  replay: {}\n", title_of_broken_call(result),
                     indented(result.message, "  ", kMaxLines),
                     launch.replay(*broken->test, {}, device, launch.options().seed));
}

}  // namespace runner
