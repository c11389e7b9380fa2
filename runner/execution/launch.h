#pragma once

#include <cstdint>
#include <string>

#include "runner/execution/selection.h"

namespace runner {

// The command line of the test program: launcher, simulator, program, arguments.
class Launch {
 public:
  // Throws InvalidRun if a program is missing.
  explicit Launch(const RunOptions& options);

  const RunOptions& options() const { return options_; }

  Strings command(int device, std::uint64_t seed) const;

  // A shell line that runs the earlier `tests` and `test` in one process, without the runner.
  std::string replay(const TestInfo& test, Strings tests, int device, std::uint64_t seed) const;

 private:
  const RunOptions& options_;
  Strings prefix_;
};

}  // namespace runner
