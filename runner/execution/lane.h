#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "runner/execution/worker.h"
#include "runner/expectations/judge.h"

namespace runner {

// Runs tests one after another on one device: replaces its worker when needed, and looks into
// each unexpected failure.
class Lane {
 public:
  // `probed` is a worker to start with, or null.
  Lane(const Launch& launch, const Judge& judge, int device, std::unique_ptr<Worker> probed);

  // Throws InvalidRun if the device was lost before the test could start.
  TestResult run(const TestInfo& test);

  // Why no more tests can run, or "".
  const std::string& loss() const { return loss_; }

  // Lets the worker exit.
  void dismiss_shared_worker();

  // A result for each worker that has ended badly since the last call.
  std::vector<TestResult> take_bad_exits() { return std::exchange(bad_exits_, {}); }

 private:
  struct Step {
    const TestInfo* test;
    std::uint64_t seed;
  };
  using Steps = std::vector<Step>;

  TestResult run_once(Step step, const ExpectedOutcome& expected);
  void look_into(TestResult& result, Step step, const Steps& earlier,
                 const ExpectedOutcome& expected);
  Steps find_damagers(Steps suspects, Step victim, const ExpectedOutcome& expected);
  bool fails_after(const Steps& earlier, Step victim, const ExpectedOutcome& expected);

  void start_shared_worker();
  void note_exit(const Attempt& exit, const Steps& steps);
  Attempt attempt_shared(Step step, const ExpectedOutcome& expected);
  Attempt attempt_alone(Step step, const ExpectedOutcome& expected);
  Attempt attempt_on(Worker& worker, Step step, const ExpectedOutcome& expected) const;

  const Launch& launch_;
  const Judge& judge_;
  int device_;
  std::unique_ptr<Worker> shared_;
  Steps history_;  // what shared_ has run
  std::string loss_;
  std::vector<TestResult> bad_exits_;
};

}  // namespace runner
