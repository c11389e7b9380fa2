#pragma once

#include "common/reference/number_format.h"

// Arithmetic on half and bfloat16 values. A sum, product or quotient needs no function here: Number
// has more than twice their precision, so rounding its result again gives the right value.
namespace hipcts::reference {

// Rounds to the same half or bfloat16 as the exact x * y + z does.
Number multiply_add(Number x, Number y, Number z);

// A NaN gives way to a number, and -0 is less than +0.
Number greater_of(Number x, Number y);
Number lesser_of(Number x, Number y);

// Into [0, 1], with NaN as +0.
Number saturated(Number x);

}  // namespace hipcts::reference
