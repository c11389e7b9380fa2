#pragma once

#include "selftest/faults/baseline.h"

namespace faults {

// A line for each runtime function that a passing test covers and never called.
Strings false_claims(const Setup& setup, const Baseline& baseline);

}  // namespace faults
