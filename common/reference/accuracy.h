#pragma once

#include <cmath>

#include "common/reference/number_format.h"

// Whether a result is close enough to the true value, in any format.

namespace hipcts::reference {

struct Tolerance {
  double amount = 0;         // 0 asks for the correctly rounded result
  bool is_absolute = false;  // otherwise in ULPs
};

// Tells the zeros apart, and takes any NaN for another.
template <typename Real>
bool is_identical(Real a, Real b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

// The spacing of the format at `value`, or at its largest value for one beyond that.
Number ulp_at(const Format& format, Number value);

// |got - exact| in ULPs at `exact`. Infinity is right where `exact` overflows, and otherwise counts
// as the step after the largest value. A NaN is right for a NaN, and else infinitely wrong.
double ulp_error(const Format& format, Number got, Number exact);

// In the tolerance's unit.
double error_of(const Format& format, Number got, Number exact, Tolerance tolerance);

// `want` is `exact`, correctly rounded.
bool is_accurate(const Format& format, Number got, Number exact, Number want, Tolerance tolerance);

}  // namespace hipcts::reference
