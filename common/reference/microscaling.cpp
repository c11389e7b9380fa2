#include "common/reference/microscaling.h"

#include <algorithm>
#include <cmath>

#include "common/reference/accuracy.h"

namespace hipcts::reference {

Number scale_factor(int scale) { return scale == kNanScale ? kNotANumber : std::ldexp(1.0, scale); }

void AllowedValues::add(Number value) {
  if (!contains(value)) values_.at(count_++) = value;
}

bool AllowedValues::contains(Number value) const {
  return std::ranges::any_of(values(), [value](Number own) { return is_identical(value, own); });
}

AllowedValues allowed_in(const Format& format, Number exact, MxRounding rounding) {
  AllowedValues allowed;
  if (std::isnan(exact) && format.kind == Format::kAllFinite) return allowed;
  const auto add = [&](Rounding direction) {
    const Number value = *round_to(format, exact, direction);
    allowed.add(value);
    if (format.bits == 8 && !std::isfinite(value) && !std::isnan(exact)) {
      allowed.add(std::copysign(largest(format), exact));
    }
  };
  if (rounding == MxRounding::nearest_even) {
    add(Rounding::nearest_even);
  } else {
    add(Rounding::down);
    add(Rounding::up);
  }
  return allowed;
}

}  // namespace hipcts::reference
