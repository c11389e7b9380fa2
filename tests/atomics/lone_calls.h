#pragma once

#include <string>

#include "tests/atomics/atomic_run.h"

// Calls that each have a cell to themselves, and what they must do to it.
namespace hipcts {

// Pairs of key values, then random ones. Call i has cell i.
AtomicWork one_cell_each(const AtomicOverload& overload);

void expect_each_call_alone(const std::string& subject, const AtomicOverload& overload,
                            const AtomicWork& work, const AtomicOutcome& outcome);

// For a promise: "the sum".
const char* what_is_stored(AtomicOperation operation);

}  // namespace hipcts
