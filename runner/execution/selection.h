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

  std::string suite() const { return name.substr(0, name.find('.')); }
  // Stands for a file that did not compile, and for the tests that it held.
  bool reports_unbuilt_file() const { return suite() == "Build"; }
};

using Tests = std::vector<TestInfo>;

// The tests that the level, filter, areas, labels and covers ask for, suite by suite as GoogleTest
// runs them. Throws InvalidRun if there are none.
Tests select_tests(const Tests& all, const RunOptions& options);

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
