#pragma once

#include <cfloat>

// Rounding to float and double, and errors in units in the last place.
namespace hipcts::reference {

enum class RealType { binary32, binary64 };
enum class RoundingMode { nearest, down, up, toward_zero };

double rounded(long double value, RealType type, RoundingMode mode = RoundingMode::nearest);

// The next value of `type` after `from` in the direction of `toward`.
double next_toward(double from, double toward, RealType type);

constexpr double smallest_normal(RealType type) {
  return type == RealType::binary32 ? FLT_MIN : DBL_MIN;
}

// The gap between neighbours of `type` in the binade of `value`, or in the nearest one there is.
double ulp_at(long double value, RealType type);

// |got - exact| in ULPs at `exact`. Infinity is right where `exact` overflows, and otherwise counts
// as the power of two after the largest value. A NaN is right for a NaN, and else infinitely wrong.
double ulp_error(double got, long double exact, RealType type);

}  // namespace hipcts::reference
