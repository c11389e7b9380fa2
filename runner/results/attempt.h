#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/results/results.h"

namespace runner {

// What one execution of a test gave, before expectations.
struct Attempt {
  Status outcome = Status::pass;  // pass, skip, fail, crash, timeout or error
  std::string cause;              // the reason for a skip, or how the process ended
  std::string left_out;           // the label for which it was skipped
  Strings failures;
  std::string output;
  double seconds = 0;
  std::uint64_t values_checked = 0;
  std::vector<Measurement> measurements;

  std::string message() const {
    if (outcome == Status::skip || failures.empty()) return cause;
    return (cause.empty() ? "" : cause + "\n") + join(failures, "\n");
  }
};

}  // namespace runner
