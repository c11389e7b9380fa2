#include "common/reference/ulp.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace hipcts::reference {
namespace {

static_assert(LDBL_MANT_DIG >= 64 && LDBL_MAX_EXP >= 16384, "long double must outdo double");

struct Layout {
  int digits;
  int least_exponent;
  int most_exponent;
};

constexpr Layout layout_of(RealType type) {
  return type == RealType::binary32 ? Layout{24, -126, 127} : Layout{53, -1022, 1023};
}

}  // namespace

double rounded(long double value, RealType type, RoundingMode mode) {
  const double nearest =
      type == RealType::binary32 ? static_cast<float>(value) : static_cast<double>(value);
  if (mode == RoundingMode::toward_zero) mode = value < 0 ? RoundingMode::up : RoundingMode::down;
  if (mode == RoundingMode::down && nearest > value) return next_toward(nearest, -HUGE_VAL, type);
  if (mode == RoundingMode::up && nearest < value) return next_toward(nearest, HUGE_VAL, type);
  return nearest;
}

double next_toward(double from, double toward, RealType type) {
  if (type == RealType::binary64) return std::nextafter(from, toward);
  return std::nextafter(static_cast<float>(from), static_cast<float>(toward));
}

double ulp_at(long double value, RealType type) {
  const Layout layout = layout_of(type);
  const int exponent = std::clamp(std::ilogb(value), layout.least_exponent, layout.most_exponent);
  return std::ldexp(1.0, exponent - layout.digits + 1);
}

double ulp_error(double got, long double exact, RealType type) {
  if (std::isnan(got) || std::isnan(exact)) {
    return std::isnan(got) && std::isnan(exact) ? 0 : HUGE_VAL;
  }
  long double stand_in = got;
  if (std::isinf(got)) {
    if (got == rounded(exact, type)) return 0;
    stand_in = std::copysign(std::ldexp(2.0L, layout_of(type).most_exponent), stand_in);
  }
  return static_cast<double>(std::abs(stand_in - exact) / ulp_at(exact, type));
}

}  // namespace hipcts::reference
