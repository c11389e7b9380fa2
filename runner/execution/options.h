#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "runner/expectations/expectation.h"
#include "runner/results/results.h"

namespace runner {

inline const Strings kLevels{"smoke", "standard", "exhaustive"};

// The largest whole number that every reader of JSON keeps exactly.
inline constexpr std::int64_t kMaxSeed = (std::int64_t{1} << 53) - 1;

struct RunOptions {
  std::string target = "gpu";
  std::string arch;
  std::string machine;  // what hipsim poses as
  bool check = false;   // hipsim reports the bugs of kernels
  std::optional<int> device;
  std::string launcher;
  std::string suite;  // empty for hipcts beside the runner
  Strings suite_arguments;

  std::string level = "standard";
  std::string filter = "*";
  Strings areas;
  Strings covers;           // globs
  Strings labels;           // patterns
  Strings excluded_labels;  // patterns
  Strings allowed;
  Shard shard;
  std::string rerun_failed;  // a results file
  Strings only;              // globs for what failed there

  std::uint64_t seed = 1;
  int repeat = 1;
  int jobs = 0;  // 0 for the default
  std::optional<double> timeout;
  bool fail_fast = false;
  bool no_rerun = false;
  bool always_rerun = false;
  bool strict = false;
  bool bisect = false;

  ExpectationSources expectations;
  std::string baseline;
  std::string out = "results";
  bool resume = false;
  bool list = false;
  bool verbose = false;

  bool on_simulator() const { return target == "sim"; }

  // 0 means no limit.
  double test_timeout() const { return timeout.value_or(level == "exhaustive" ? 3600 : 120); }
};

}  // namespace runner
