#include "common/reference/accuracy.h"

#include <algorithm>

namespace hipcts::reference {

Number ulp_at(const Format& format, Number value) {
  return spacing(format, std::min(std::abs(value), largest(format)));
}

double ulp_error(const Format& format, Number got, Number exact) {
  if (std::isnan(got) || std::isnan(exact)) {
    return std::isnan(got) && std::isnan(exact) ? 0 : HUGE_VAL;
  }
  if (std::isinf(got)) {
    if (got == round_to(format, exact, Rounding::nearest_even)) return 0;
    got = std::copysign(largest(format) + ulp_at(format, got), got);
  }
  return static_cast<double>(std::abs(got - exact) / ulp_at(format, exact));
}

double error_of(const Format& format, Number got, Number exact, Tolerance tolerance) {
  if (!tolerance.is_absolute) return ulp_error(format, got, exact);
  const auto error = static_cast<double>(std::abs(got - exact));
  return std::isnan(error) ? HUGE_VAL : error;
}

bool is_accurate(const Format& format, Number got, Number exact, Number want, Tolerance tolerance) {
  if (tolerance.amount == 0) return is_identical(got, want);
  return error_of(format, got, exact, tolerance) <= tolerance.amount;
}

}  // namespace hipcts::reference
