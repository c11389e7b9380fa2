#pragma once

#include <vector>

#include "selftest/faults/setup.h"

namespace faults {

// Faults that change nothing that a conforming program can observe.
struct Harmless {
  Strings globs;
  std::string reason;
};

// The entries that hold for this version of the runtime.
std::vector<Harmless> read_harmless(const std::string& runtime);

// Empty unless the fault is listed.
std::string why_harmless(const std::vector<Harmless>& list, const std::string& fault);

}  // namespace faults
