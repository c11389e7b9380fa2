#pragma once

#include <string>
#include <vector>

#include "runner/execution/options.h"
#include "runner/results/results.h"

namespace runner {

// What the test program says about a test.
struct TestInfo {
  std::string name;
  std::string area;
  std::string level;
  Origin origin;
  Strings covers;
  Strings labels;
  bool fresh_process = false;
  bool runs_alone = false;
  int timeout_factor = 1;
  // False for the test of an unbuilt file, if it is selected only since it may have held others.
  bool is_asked_for = true;

  std::string suite() const { return suite_of(name); }
  bool reports_unbuilt_file() const { return runner::reports_unbuilt_file(name); }
  bool checks_basic_call() const { return runner::checks_basic_call(name); }
};

using Tests = std::vector<TestInfo>;

// The tests that the level, filter, areas, labels and covers ask for, suite by suite as GoogleTest
// runs them. Throws InvalidRun if there are none. `above_level` gets the number that only the
// level leaves out.
Tests select_tests(const Tests& all, const RunOptions& options, std::size_t* above_level = nullptr);

// Every count-th test. Throws InvalidRun if there are none.
Tests shard_of(const Tests& tests, Shard shard);

// The test's labels in a run at `level`: conformance, its area, its levels, and its own.
Strings labels_of(const TestInfo& test, const std::string& level);

Strings names_of(const Tests& tests);
Strings areas_of(const Tests& tests);

// Equal for equal lists of names, on any machine.
std::string digest_of(const Tests& tests);

// The position in kLevels.
int rank_of(const std::string& level);

}  // namespace runner
