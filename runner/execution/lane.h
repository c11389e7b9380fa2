#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "runner/execution/rerun_policy.h"
#include "runner/execution/worker.h"
#include "runner/expectations/judge.h"

namespace runner {

// Runs tests one after another on one device: replaces its worker when needed, and looks into
// each unexpected failure.
class Lane {
 public:
  // `basics` are checked after the first unexpected failure. `probed` is a worker to start with,
  // or null.
  Lane(const Launch& launch, const Judge& judge, const Tests& basics, int device,
       std::unique_ptr<Worker> probed);

  // Throws InvalidRun if the device was lost before the test could start.
  TestResult run(const TestInfo& test);

  // Why no more tests can run, or "".
  const std::string& loss() const { return loss_; }

  // Lets the worker exit.
  void dismiss_shared_worker();

  // What has gone wrong since the last call and belongs to no single test: a broken basic call,
  // and each worker that ended badly.
  std::vector<TestResult> take_results_of_run() { return std::exchange(results_of_run_, {}); }

 private:
  struct Step {
    const TestInfo* test;
    std::uint64_t seed;
  };
  using Steps = std::vector<Step>;

  TestResult run_once(Step step, const ExpectedOutcome& expected);
  bool wants_rerun();
  void check_basics_once();
  void look_into(TestResult& result, Step step, const Steps& earlier,
                 const ExpectedOutcome& expected);
  Steps find_damagers(Steps suspects, Step victim, const ExpectedOutcome& expected);
  bool fails_after(const Steps& earlier, Step victim, const ExpectedOutcome& expected);

  void start_shared_worker(const TestInfo& test);
  void note_exit(const Attempt& exit, const Steps& steps);
  Attempt attempt_shared(Step step, const ExpectedOutcome& expected);
  Attempt attempt_alone(Step step, const ExpectedOutcome& expected);
  Attempt attempt_on(Worker& worker, Step step, const ExpectedOutcome& expected) const;

  const Launch& launch_;
  const Judge& judge_;
  const Tests& basics_;
  int device_;
  std::unique_ptr<Worker> shared_;
  Steps history_;  // what shared_ has run
  std::string loss_;
  std::vector<TestResult> results_of_run_;
  std::optional<bool> basics_are_broken_;  // absent until they are checked
  RerunPolicy policy_;
};

}  // namespace runner
