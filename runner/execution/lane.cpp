#include "runner/execution/lane.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "runner/execution/basic_calls.h"

namespace runner {
namespace {

// Long enough for a driver to reset a GPU that one test has hung.
constexpr int kProbeTries = 3;
constexpr std::chrono::seconds kPauseBetweenProbes{1};

// Each test costs GoogleTest time for every one that the process has run before it.
constexpr std::size_t kTestsPerWorker = 1000;

}  // namespace

Lane::Lane(const Launch& launch, const Judge& judge, const Tests& basics, int device,
           std::unique_ptr<Worker> probed)
    : launch_(launch),
      judge_(judge),
      basics_(basics),
      device_(device),
      shared_(std::move(probed)) {}

TestResult Lane::run(const TestInfo& test) {
  if (history_.size() >= kTestsPerWorker) dismiss_shared_worker();
  const ExpectedOutcome expected = judge_.expected_of(test.name);
  const RunOptions& options = launch_.options();
  TestResult result;
  if (const Expectation* entry = expected.unsimulated()) {
    Attempt skipped;
    skipped.outcome = Status::skip;
    skipped.cause = "the simulator cannot run this: " + entry->summary;
    result = expected.judge(skipped);
    result.defect = entry->id;
  } else {
    result = run_once({&test, options.seed}, expected);
  }
  // The first surprise ends the repetitions. Otherwise a known failure outweighs passes.
  for (int i = 1;
       i < options.repeat && (result.status == Status::pass || result.status == Status::known);
       ++i) {
    TestResult next = run_once({&test, options.seed + i}, expected);
    if (next.status != Status::pass && next.status != Status::skip) std::swap(result, next);
    result.seconds += next.seconds;
    result.values_checked += next.values_checked;
  }
  result.name = test.name;
  result.area = test.area;
  result.origin = test.origin;
  result.covers = test.covers;
  return result;
}

void Lane::dismiss_shared_worker() {
  if (shared_) note_exit(std::exchange(shared_, nullptr)->quit(), std::exchange(history_, {}));
}

void Lane::note_exit(const Attempt& exit, const Steps& steps) {
  if (exit.outcome == Status::pass) return;
  TestResult& result =
      results_of_run_.emplace_back(judge_.expected_of(kWorkersExitCleanly).judge(exit));
  result.name = kWorkersExitCleanly;
  result.area = kAreaOfRun;
  result.message += "\nthe worker had run " + counted(steps.size(), "test");
  if (steps.empty()) return;
  result.message +=
      fmt::format(", from {} to {}", steps.front().test->name, steps.back().test->name);
  result.replay = launch_.replay(*steps.back().test, {}, device_, steps.back().seed);
}

TestResult Lane::run_once(Step step, const ExpectedOutcome& expected) {
  const bool is_fresh = step.test->fresh_process;
  TestResult result =
      expected.judge(is_fresh ? attempt_alone(step, expected) : attempt_shared(step, expected));
  if (result.status != Status::pass && result.status != Status::skip) {
    result.replay = launch_.replay(*step.test, {}, device_, step.seed);
  }
  if (result.status == Status::pass) policy_.note_pass();
  if (result.status == Status::error && !is_fresh) shared_.reset();
  if (!is_unexpected_failure(result.status) || !result.ran()) return result;

  if (launch_.options().no_rerun) {
    check_basics_once();
  } else if (wants_rerun()) {
    const Steps earlier = is_fresh ? Steps() : Steps(history_.begin(), history_.end() - 1);
    look_into(result, step, earlier, expected);
    policy_.note_rerun(result.status != Status::flaky);
    if (loss_.empty()) check_basics_once();
  } else {
    result.not_rerun = true;
    if (shared_ && !shared_->still_answers()) shared_.reset();
  }
  return result;
}

bool Lane::wants_rerun() {
  if (launch_.options().always_rerun) return true;
  return !basics_are_broken_.value_or(false) && policy_.wants_rerun();
}

void Lane::check_basics_once() {
  if (basics_are_broken_) return;
  try {
    std::optional<TestResult> broken = check_basic_calls(launch_, judge_, basics_, device_);
    basics_are_broken_ = broken.has_value();
    if (broken) results_of_run_.push_back(std::move(*broken));
  } catch (const InvalidRun&) {
    return;  // The next test finds out whether the device is lost, or was only being reset.
  }
}

void Lane::look_into(TestResult& result, Step step, const Steps& earlier,
                     const ExpectedOutcome& expected) {
  try {
    start_shared_worker(*step.test);  // Shows whether the device still answers.
    if (step.test->runs_alone) shared_.reset();
    const TestResult alone = expected.judge(attempt_alone(step, expected));
    if (alone.outcome != Status::pass) {
      if (alone.status != result.status) {
        result.message +=
            fmt::format("\nrun again alone: {}\n{}", name_of(alone.status), alone.message);
      }
      return;
    }
    result.status = Status::flaky;
    result.wrong_values.reset();
    for (const Step& damager : find_damagers(earlier, step, expected)) {
      if (!contains(result.damaged_by, damager.test->name))
        result.damaged_by.push_back(damager.test->name);
    }
  } catch (const InvalidRun& error) {
    loss_ = fmt::format("after {}, {}", step.test->name, error.what());
    return;
  }
  if (result.damaged_by.empty()) {
    result.message = "passed when run again alone, with the same seed\n" + result.message;
    return;
  }
  const Strings& names = result.damaged_by;
  result.message = fmt::format(
      "passes alone, but fails after {} in the same process\n{}",
      names.size() <= 3
          ? join(names, " and ")
          : fmt::format("{} tests, from {} to {},", names.size(), names.front(), names.back()),
      result.message);
  result.replay = launch_.replay(*step.test, names, device_, step.seed);
}

// Halves the suspects for as long as one half still does the damage.
Lane::Steps Lane::find_damagers(Steps suspects, Step victim, const ExpectedOutcome& expected) {
  if (suspects.empty() || !fails_after(suspects, victim, expected)) return {};
  while (suspects.size() > 1) {
    const auto middle = suspects.begin() + std::ssize(suspects) / 2;
    if (Steps later(middle, suspects.end()); fails_after(later, victim, expected)) {
      suspects = std::move(later);
    } else if (Steps sooner(suspects.begin(), middle); fails_after(sooner, victim, expected)) {
      suspects = std::move(sooner);
    } else {
      break;
    }
  }
  // A test that fails at random must not get an innocent one blamed.
  const bool is_confirmed =
      !fails_after({}, victim, expected) && fails_after(suspects, victim, expected);
  return is_confirmed ? suspects : Steps();
}

bool Lane::fails_after(const Steps& earlier, Step victim, const ExpectedOutcome& expected) {
  Worker worker(launch_, device_, launch_.memory_for(*victim.test));
  worker.probe();
  for (const Step& step : earlier) {
    attempt_on(worker, step, judge_.expected_of(step.test->name));
    if (!worker.is_usable()) return false;
  }
  return has_failed(attempt_on(worker, victim, expected).outcome);
}

void Lane::start_shared_worker(const TestInfo& test) {
  shared_.reset();
  history_.clear();
  for (int tries = 1; !shared_; ++tries) {
    try {
      auto worker = std::make_unique<Worker>(launch_, device_, launch_.memory_for(test));
      worker->probe();
      shared_ = std::move(worker);
    } catch (const InvalidRun&) {
      if (tries == kProbeTries) throw;
      std::this_thread::sleep_for(kPauseBetweenProbes);
    }
  }
}

Attempt Lane::attempt_shared(Step step, const ExpectedOutcome& expected) {
  if (shared_ && shared_->memory() != launch_.memory_for(*step.test)) dismiss_shared_worker();
  if (!shared_ || !shared_->is_usable()) start_shared_worker(*step.test);
  history_.push_back(step);
  return attempt_on(*shared_, step, expected);
}

Attempt Lane::attempt_alone(Step step, const ExpectedOutcome& expected) {
  Worker worker(launch_, device_, launch_.memory_for(*step.test));
  Attempt attempt = attempt_on(worker, step, expected);
  const Attempt exit = worker.quit();
  if (exit.outcome == Status::pass) return attempt;
  const bool may_be_launcher =
      exit.outcome == Status::crash && worker.may_have_status_of_launcher();
  if (attempt.outcome == Status::pass && !may_be_launcher) {
    attempt.outcome = exit.outcome;
    attempt.cause = exit.cause;
    attempt.output += exit.output;
  } else if (attempt.outcome != Status::fail || expected.judge(exit).status != Status::known) {
    note_exit(exit, {step});
  }
  return attempt;
}

Attempt Lane::attempt_on(Worker& worker, Step step, const ExpectedOutcome& expected) const {
  const double usual = launch_.options().test_timeout() * step.test->timeout_factor;
  return worker.run(step.test->name, step.seed,
                    std::min(usual, expected.short_timeout().value_or(usual)));
}

}  // namespace runner
