#pragma once

#include <cstdint>
#include <string>

#include "common/inputs/random.h"
#include "tests/atomics/atomic_run.h"

// Calls that contend for a cell, and what they may return.
namespace hipcts {

std::uint64_t first_value(const AtomicOverload& overload);

// Operands that keep changing the cell, and that floats add exactly in any order.
AtomicCall draw_call(const AtomicOverload& overload, int thread, unsigned cell, Random& random);

// Each value returned is a cell's first value or an operand.
void expect_only_operands(const std::string& subject, const AtomicWork& work,
                          const AtomicOutcome& outcome);

// Some order of each cell's calls explains every value returned and the value left.
void expect_serialized(const std::string& subject, const AtomicOverload& overload,
                       const AtomicWork& work, const AtomicOutcome& outcome);

}  // namespace hipcts
