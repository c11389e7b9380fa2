#pragma once

#include <stdexcept>

namespace runner {

// The run itself is invalid: a bad flag or file, no device, nothing selected.
struct InvalidRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The test program is missing or does not start, or the device does not answer.
struct UnusableStack : InvalidRun {
  using InvalidRun::InvalidRun;
};

enum ExitStatus {
  kSuccess = 0,
  kUnexpected = 1,
  kInvalid = 2,
  kAllSkipped = 77,
  // As `git bisect run` understands them.
  kBisectSkip = 125,
  kBisectAbort = 128,
};

}  // namespace runner
