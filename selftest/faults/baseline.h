#pragma once

#include <map>
#include <set>

#include "selftest/faults/setup.h"

namespace faults {

struct TracedTest {
  Strings covers;
  bool passed = false;
  bool is_known_failure = false;
  double seconds = 0;
  std::set<std::string> calls;
  std::set<std::string> runtime_faults;  // that its calls can have
  std::set<std::string> machine_faults;
};

using Baseline = std::map<std::string, TracedTest>;

struct TracedRun {
  std::string hip_version;
  Baseline tests;
};

// Runs the suite without faults, and notes what each test reaches. Throws InvalidRun unless that
// run has nothing unexpected.
TracedRun trace_suite(const Setup& setup);

// In a full run, a test may use what an earlier one has left in a cache. The calls of the
// programs that it starts count here too.
std::set<std::string> calls_when_alone(const Setup& setup, const std::string& test);

}  // namespace faults
