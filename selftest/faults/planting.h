#pragma once

#include <optional>
#include <vector>

#include "selftest/faults/baseline.h"

namespace faults {

struct Fault {
  std::string name;
  bool in_machine = false;
  Strings witnesses;       // the passing tests that should notice it, quickest first
  Strings known_failures;  // those that should then fail in another way
};

// Every fault of every covered function, and of every instruction that a passing test ran.
std::vector<Fault> derive_faults(const Baseline& baseline);

// A test that is red with the fault, and is not without it.
std::optional<std::string> find_catcher(const Setup& setup, const Fault& fault);

}  // namespace faults
