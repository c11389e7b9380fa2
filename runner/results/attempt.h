#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/results/results.h"

namespace runner {

struct FailedCheck {
  std::string text;
  // The rest is for a comparison of many values.
  std::uint64_t wrong = 0;
  std::uint64_t compared = 0;
  bool some_are_unwritten = false;
  std::string wrong_values{};  // a line for each, or for a sample of very many
};

// What one execution of a test gave, before expectations.
struct Attempt {
  Status outcome = Status::pass;  // pass, skip, fail, crash, timeout or error
  std::string cause;              // the reason for a skip, or how the process ended
  std::string left_out;           // the label for which it was skipped
  std::vector<FailedCheck> failures;
  bool lost_failures = false;  // there were too many to keep
  Strings calls;
  std::string output;
  double seconds = 0;
  std::uint64_t values_checked = 0;
  std::vector<Measurement> measurements;

  std::string message() const {
    std::string text = cause;
    if (outcome == Status::skip) return text;
    for (const FailedCheck& check : failures) text += (text.empty() ? "" : "\n") + check.text;
    return text;
  }
};

}  // namespace runner
