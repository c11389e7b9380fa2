#include "runner/execution/schedule.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "runner/execution/progress.h"

namespace runner {
namespace {

constexpr std::chrono::milliseconds kTickInterval{100};

// Hands out whole suites, since a worker loads each suite's kernels when it first needs them.
// Only when none is left does an idle lane take over part of another's.
class WorkQueue {
 public:
  explicit WorkQueue(std::size_t lanes) : claimed_(lanes) {}

  void add(const TestInfo& test) {
    if (suites_.empty() || suites_.back().back()->suite() != test.suite()) suites_.emplace_back();
    suites_.back().push_back(&test);
  }

  const TestInfo* next(std::size_t lane) {
    Batch& own = claimed_[lane];
    if (own.empty()) own = claim();
    if (own.empty()) return nullptr;
    const TestInfo* test = own.front();
    own.pop_front();
    return test;
  }

 private:
  using Batch = std::deque<const TestInfo*>;

  Batch claim() {
    Batch batch;
    if (!suites_.empty()) {
      batch = std::move(suites_.front());
      suites_.pop_front();
      return batch;
    }
    const auto is_shorter = [](const Batch& a, const Batch& b) { return a.size() < b.size(); };
    Batch& longest = *std::max_element(claimed_.begin(), claimed_.end(), is_shorter);
    const auto middle = longest.begin() + std::ssize(longest) / 2;
    batch.assign(middle, longest.end());
    longest.erase(middle, longest.end());
    return batch;
  }

  std::deque<Batch> suites_;
  std::vector<Batch> claimed_;
};

class Schedule {
 public:
  Schedule(std::vector<Lane>& lanes, const RunOptions& options, Journal& journal, Results& results)
      : lanes_(lanes),
        options_(options),
        journal_(journal),
        results_(results),
        progress_(results, options.verbose),
        running_(lanes.size()) {}

  void drain(WorkQueue& queue, std::size_t lane_count) {
    std::vector<std::jthread> threads;
    std::unique_lock lock(mutex_);
    for (busy_lanes_ = 0; busy_lanes_ < lane_count; ++busy_lanes_) {
      threads.emplace_back([this, &queue, lane = busy_lanes_] { drive(lane, queue); });
    }
    while (!all_idle_.wait_for(lock, kTickInterval, [this] { return busy_lanes_ == 0; })) {
      Strings running = running_;
      std::erase(running, "");
      progress_.tick(running);
    }
  }

  void finish() {
    if (known_exit_ && !results_.has(known_exit_->name)) results_.tests.push_back(*known_exit_);
  }

 private:
  void drive(std::size_t index, WorkQueue& queue) {
    Lane& lane = lanes_[index];
    std::string failure;
    try {
      while (const TestInfo* test = take(index, queue)) {
        TestResult result = lane.run(*test);
        keep_results_of_run(lane);
        keep(std::move(result), lane.loss());
      }
      lane.dismiss_shared_worker();
      keep_results_of_run(lane);
    } catch (const std::exception& error) {
      failure = error.what();
    }
    const std::lock_guard lock(mutex_);
    stop(failure);
    --busy_lanes_;
    all_idle_.notify_one();
  }

  const TestInfo* take(std::size_t index, WorkQueue& queue) {
    const std::lock_guard lock(mutex_);
    const TestInfo* test = results_.stopped.empty() ? queue.next(index) : nullptr;
    running_[index] = test == nullptr ? "" : test->name;
    return test;
  }

  void keep(TestResult result, const std::string& loss) {
    const std::lock_guard lock(mutex_);
    stop(loss);
    const bool decides =
        is_unexpected(result.status) || (options_.strict && results_.fails_conformance(result));
    if (options_.fail_fast && decides) stop("--fail-fast, after " + result.name);
    progress_.finished(result);
    journal_.append(result);
    results_.tests.push_back(std::move(result));
  }

  // One result stands for all of its name: the first that is unexpected, and otherwise a known one.
  void keep_results_of_run(Lane& lane) {
    for (TestResult& result : lane.take_results_of_run()) {
      const std::lock_guard lock(mutex_);
      if (results_.has(result.name)) continue;
      if (result.status == Status::known) {
        known_exit_ = std::move(result);
        continue;
      }
      if (result.name == kBasicCallsWork) progress_.found_broken_call(result);
      journal_.append(result);
      results_.tests.push_back(std::move(result));
    }
  }

  // The first reason stands. An empty one stops nothing.
  void stop(const std::string& reason) {
    if (results_.stopped.empty()) results_.stopped = printable(reason);
  }

  std::vector<Lane>& lanes_;
  const RunOptions& options_;
  std::mutex mutex_;  // guards all below, and the queue
  Journal& journal_;
  Results& results_;
  Progress progress_;
  Strings running_;
  std::optional<TestResult> known_exit_;
  std::size_t busy_lanes_ = 0;
  std::condition_variable all_idle_;
};

}  // namespace

void run_tests(const Tests& tests, std::vector<Lane>& lanes, const RunOptions& options,
               Journal& journal, Results& results) {
  WorkQueue together(lanes.size());
  WorkQueue alone(1);
  for (const TestInfo& test : tests) (test.runs_alone ? alone : together).add(test);
  Schedule schedule(lanes, options, journal, results);
  schedule.drain(together, lanes.size());
  schedule.drain(alone, 1);
  schedule.finish();
}

}  // namespace runner
