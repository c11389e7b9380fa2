#include "tests/generated/programs/reduce.h"

#include <bitset>
#include <utility>

#include "tests/generated/programs/simplify.h"

namespace hipcts::generated {
namespace {

using ThreadSet = std::bitset<kThreads>;

ThreadSet differing(const Results& got, const Results& want) {
  ThreadSet threads;
  for (std::size_t which = 0; which < got.size(); ++which) {
    for (unsigned i = 0; i < kThreads; ++i) {
      if (got[which][i] != want[which][i]) threads.set(i);
    }
  }
  return threads;
}

// Smaller kernels that are defined, for one compilation.
struct Candidates {
  std::vector<Kernel> kernels;
  std::vector<Results> wants;
  std::vector<std::size_t> steps;
};

// Moves `step` past the last one that it has tried.
Candidates candidates_from(const Kernel& wrong, std::size_t& step, std::size_t most,
                           const Inputs& inputs) {
  // About as much as costs the compiler what starting it does.
  constexpr std::size_t kSizeAtOnce = 6000;
  Candidates found;
  for (std::size_t size = 0; size < kSizeAtOnce && found.steps.size() < most; ++step) {
    std::optional<Kernel> kernel = after_step(wrong, step);
    if (!kernel) break;
    if (size_of(*kernel) >= size_of(wrong) || !is_well_formed(*kernel)) continue;
    try {
      found.wants.push_back(evaluate(*kernel, inputs));
    } catch (const Undefined&) {
      continue;
    }
    size += size_of(*kernel);
    found.steps.push_back(step);
    found.kernels.push_back(std::move(*kernel));
  }
  return found;
}

}  // namespace

bool is_right(const Outcome& outcome, const Kernel& kernel, const Inputs& inputs) {
  return !outcome.trouble && outcome.got == evaluate(kernel, inputs);
}

WrongKernel reduce(WrongKernel wrong, const Inputs& inputs, const RunKernels& run,
                   std::chrono::seconds time) {
  const auto end = std::chrono::steady_clock::now() + time;
  const std::optional<Trouble> trouble = wrong.outcome.trouble;
  const ThreadSet threads = differing(wrong.outcome.got, evaluate(wrong.kernel, inputs));
  const auto is_still_wrong = [&](const Outcome& outcome, const Results& want) {
    if (trouble) return outcome.trouble && outcome.trouble->verb == trouble->verb;
    return (differing(outcome.got, want) & threads).any();
  };
  std::size_t step = 0;
  bool has_shrunk = false;
  while (std::chrono::steady_clock::now() < end) {
    // One kernel that troubles the compiler would spoil the file for the others.
    Candidates candidates = candidates_from(wrong.kernel, step, trouble ? 1 : 60, inputs);
    if (candidates.kernels.empty()) {
      if (!std::exchange(has_shrunk, false)) break;
      step = 0;
      continue;
    }
    const std::vector<Outcome> outcomes = run(candidates.kernels);
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
      if (!is_still_wrong(outcomes[i], candidates.wants[i])) continue;
      step = std::min(step, candidates.steps[i]);
      if (size_of(candidates.kernels[i]) >= size_of(wrong.kernel)) continue;
      wrong = {std::move(candidates.kernels[i]), outcomes[i]};
      has_shrunk = true;
    }
  }
  return wrong;
}

}  // namespace hipcts::generated
