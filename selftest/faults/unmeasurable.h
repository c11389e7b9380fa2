#pragma once

#include <vector>

#include "selftest/faults/setup.h"

namespace faults {

// Faults that no conforming program could notice on this stack.
struct Unmeasurable {
  Strings globs;
  std::string reason;
};

// The entries that hold for this version of the runtime.
std::vector<Unmeasurable> read_unmeasurable(const std::string& runtime);

// Empty unless the fault is listed.
std::string why_unmeasurable(const std::vector<Unmeasurable>& list, const std::string& fault);

}  // namespace faults
