#pragma once

#include <string>
#include <vector>

#include "runner/results/results.h"

namespace runner {

// Unexpected results that seem to have one cause.
struct Cause {
  std::string title;
  std::string function;  // the HIP name that they share, if they do
  std::vector<const TestResult*> tests;

  // A call that the tests rely on is broken. The first result shows that; the rest may follow.
  bool is_basic_call() const { return tests.front()->name == kBasicCallsWork; }
};

// "hipMemcpy is broken, ...", for the result kBasicCallsWork.
std::string title_of_broken_call(const TestResult& result);

// Each unexpected result is in just one. A broken basic call leads, then come files that did not
// compile, and then the causes of the most results. They point into `results`.
std::vector<Cause> causes_of(const Results& results);

}  // namespace runner
