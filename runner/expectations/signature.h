#pragma once

#include "runner/results/attempt.h"

namespace runner {

// Patterns that recognise a failure again: the first lines of each failed check, or how the process
// ended, without their places and with any numbers.
Strings signature_of(const Attempt& attempt);

}  // namespace runner
