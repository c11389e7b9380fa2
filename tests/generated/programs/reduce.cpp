#include "tests/generated/programs/reduce.h"

#include <bitset>
#include <utility>

#include "tests/generated/programs/simplify.h"

namespace hipcts::generated {
namespace {

using Threads = std::bitset<kThreads>;

Threads differing(const Results& got, const Results& want) {
  Threads threads;
  for (std::size_t which = 0; which < want.size(); ++which) {
    for (unsigned i = 0; i < kThreads; ++i) {
      if (got[which][i] != want[which][i]) threads.set(i);
    }
  }
  return threads;
}

// One kernel's way down. It offers a few candidates at a time, and goes on from the smallest that
// is still wrong.
class Reduction {
 public:
  Reduction(WrongKernel& wrong, const Inputs& inputs)
      : wrong_(wrong),
        inputs_(inputs),
        threads_(differing(wrong.got, evaluate(wrong.kernel, inputs))) {}

  void offer(std::vector<Kernel>& batch) {
    constexpr std::size_t kAtOnce = 10;
    candidates_.clear();
    while (candidates_.size() < kAtOnce && !is_done_) {
      std::optional<Kernel> kernel = after_step(wrong_.kernel, next_step_++);
      if (kernel) {
        consider(std::move(*kernel));
      } else if (!candidates_.empty()) {
        break;
      } else {
        is_done_ = !std::exchange(has_shrunk_, false);
        next_step_ = 0;
      }
    }
    first_in_batch_ = batch.size();
    for (const Candidate& candidate : candidates_) batch.push_back(candidate.kernel);
  }

  void learn(const std::vector<Results>& of_batch) {
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      Candidate& candidate = candidates_[i];
      const Results& got = of_batch[first_in_batch_ + i];
      if ((differing(got, candidate.want) & threads_).none()) continue;
      next_step_ = std::min(next_step_, candidate.step);
      if (size_of(candidate.kernel) >= size_of(wrong_.kernel)) continue;
      wrong_ = {std::move(candidate.kernel), got};
      has_shrunk_ = true;
    }
  }

 private:
  struct Candidate {
    std::size_t step;
    Kernel kernel;
    Results want;
  };

  void consider(Kernel kernel) {
    if (size_of(kernel) >= size_of(wrong_.kernel) || !is_well_formed(kernel)) return;
    try {
      Results want = evaluate(kernel, inputs_);
      candidates_.push_back({next_step_ - 1, std::move(kernel), std::move(want)});
    } catch (const Undefined&) {
      return;
    }
  }

  WrongKernel& wrong_;
  const Inputs& inputs_;
  Threads threads_;
  std::vector<Candidate> candidates_;
  std::size_t first_in_batch_ = 0;
  std::size_t next_step_ = 0;
  bool has_shrunk_ = false;
  bool is_done_ = false;
};

}  // namespace

void reduce(std::vector<WrongKernel>& wrong, const Inputs& inputs, const RunKernels& run) {
  std::vector<Reduction> reductions;
  reductions.reserve(wrong.size());
  for (WrongKernel& each : wrong) reductions.emplace_back(each, inputs);
  while (true) {
    std::vector<Kernel> batch;
    for (Reduction& reduction : reductions) reduction.offer(batch);
    if (batch.empty()) return;
    const std::vector<Results> got = run(batch);
    for (Reduction& reduction : reductions) reduction.learn(got);
  }
}

}  // namespace hipcts::generated
