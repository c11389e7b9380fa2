#pragma once

#include <string>

#include "runner/support/text.h"

namespace faults {

using runner::Strings;

// What every run of the suite shares.
struct Setup {
  std::string target = "sim";
  std::string arch = "gfx90a";
  std::string level = "standard";
  std::string out = "results/faults";
  unsigned jobs = 1;
  Strings selection;  // flags of hipcts-run

  bool simulated() const { return target == "sim"; }
};

// The words that start a command with the wrapper preloaded and these variables set.
Strings with_wrapper(const Strings& variables);

// hipcts-run with the wrapper in each worker. Flags that select tests go after it.
Strings runner_command(const Setup& setup, const std::string& out, const Strings& variables);

// Runs the tests in one process, up to the first failure.
Strings suite_command(const Setup& setup, const Strings& tests, const Strings& variables);

}  // namespace faults
