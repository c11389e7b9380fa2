#pragma once

#include "common/inputs/random.h"
#include "tests/matrix/call.h"

// Random operands whose products and sums are exact in D's format, in whichever order they are
// added. `wave` counts the waves of one call.
namespace hipcts::matrix {

using DrawOperands = Operands (*)(const Call& call, int wave, Random& random);

inline int steps_of(const Variant& variant) { return variant.topic == Topic::loop ? 3 : 1; }

// Integer formats take any value. Floating-point ones take small whole numbers, and scales are 1.
Operands whole_numbers(const Call& call, int wave, Random& random);
Operands whole_numbers_of_either_sign(const Call& call, int wave, Random& random);
Operands scaled_whole_numbers(const Call& call, int wave, Random& random);

// One column of A and one row of B use every bit of their formats, and all else is 0. Those of 8
// bits or fewer go through all their finite values in this many waves.
inline constexpr int kWavesForEveryValue = 16;
Operands single_products(const Call& call, int wave, Random& random);

// About half of the sums pass the end of 32 bits. All products in one sum have one sign, so it does
// not matter at which of them a clamp is applied.
Operands overflowing_sums(const Call& call, int wave, Random& random);

}  // namespace hipcts::matrix
