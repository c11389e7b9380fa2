#pragma once

#include "tests/microscaling/calls.h"

namespace hipcts::mx {

// With a scale of 2^0. A narrow source has every value in every lane. A wide one has the values on
// and beside each value and each tie of the result, its own edges and random ones, and all of its
// values if it has 16 bits and the level allows.
Calls unscaled_calls(const Conversion& conversion);

// The same values, or a sample, for each of the other scales that the level allows.
Calls scaled_calls(const Conversion& conversion);

// Normal values that lie `fraction` of the way from a value of the result to the next from zero.
Calls calls_between_values(const Conversion& conversion, double fraction, int count,
                           Random& random);

}  // namespace hipcts::mx
