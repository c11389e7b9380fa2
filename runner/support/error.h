#pragma once

#include <stdexcept>

namespace runner {

// The run itself is invalid: a bad flag or file, no device, nothing selected.
struct InvalidRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum ExitStatus {
  kSuccess = 0,
  kUnexpected = 1,
  kInvalid = 2,
  kAllSkipped = 77,
};

}  // namespace runner
