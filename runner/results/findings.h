#pragma once

#include <string>
#include <vector>

#include "runner/results/results.h"

namespace runner {

// A test failed through the defect; none of its tests could tell; or they passed.
enum class State { showed, unchecked, absent };

std::string name_of(State state);

// A listed defect, and what a run saw of it.
struct Finding {
  std::string id;
  Defect defect;
  State state = State::unchecked;
  std::vector<const TestResult*> tests{};  // those that failed through it
};

using Findings = std::vector<Finding>;

// The defects of the results, worst first. They point into `results`.
Findings findings_of(const Results& results);

}  // namespace runner
