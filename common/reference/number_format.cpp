#include "common/reference/number_format.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace hipcts::reference {
namespace {

// For exponents that a double reaches. Far quicker than ldexp, which counts in 2^32 calls.
Number power_of_two(int exponent) {
  const auto half = [](int part) { return std::bit_cast<double>((part + 1023ULL) << 52); };
  return Number{half(exponent / 2)} * half(exponent - exponent / 2);
}

std::uint64_t sign_bit(const Format& format) { return std::uint64_t{1} << (format.bits - 1); }
std::uint64_t leading_one(const Format& format) { return std::uint64_t{1} << format.fraction_bits; }

int least_exponent(const Format& format) {
  const int exponent_bits = format.bits - 1 - format.fraction_bits;
  const int bias = (1 << (exponent_bits - 1)) - (format.kind == Format::kNoNegativeZero ? 0 : 1);
  return 1 - bias;
}

int exponent_of(const Format& format, Number value) {
  return std::max(value == 0 ? least_exponent(format) : std::ilogb(value), least_exponent(format));
}

std::uint64_t bits_of_largest(const Format& format) {
  if (format.kind == Format::kUnsigned) return format.mask();
  const std::uint64_t ones = sign_bit(format) - 1;
  if (format.kind == Format::kIeee) return ones - leading_one(format);
  return format.kind == Format::kNoInfinity ? ones - 1 : ones;
}

Number round_to_integer(Number value, Rounding rounding) {
  switch (rounding) {
    case Rounding::toward_zero:
      return std::trunc(value);
    case Rounding::down:
      return std::floor(value);
    case Rounding::up:
      return std::ceil(value);
    default:
      return std::rint(value);
  }
}

}  // namespace

Number decode(const Format& format, std::uint64_t bits) {
  bits &= format.mask();
  const bool negative = format.kind != Format::kUnsigned && (bits & sign_bit(format)) != 0;
  if (format.is_integer()) {
    return negative ? -static_cast<Number>(-bits & format.mask()) : static_cast<Number>(bits);
  }

  const std::uint64_t rest = bits & ~sign_bit(format);
  if (format.kind == Format::kNoNegativeZero && negative && rest == 0) return kNotANumber;
  if (rest > bits_of_largest(format)) {
    if (format.kind != Format::kIeee || rest != bits_of_largest(format) + 1) return kNotANumber;
    return negative ? -kInfinite : kInfinite;
  }
  const int field = static_cast<int>(rest >> format.fraction_bits);
  const std::uint64_t significand =
      (rest & (leading_one(format) - 1)) | (field == 0 ? 0 : leading_one(format));
  const int exponent = least_exponent(format) + std::max(field - 1, 0);
  const Number magnitude = significand * power_of_two(exponent - format.fraction_bits);
  return negative ? -magnitude : magnitude;
}

std::uint64_t encode(const Format& format, Number value) {
  const auto steps = static_cast<std::uint64_t>(std::abs(value) / spacing(format, value));
  if (format.is_integer()) return (value < 0 ? -steps : steps) & format.mask();
  // The leading one of `steps` carries into the exponent's field.
  const std::uint64_t binades = exponent_of(format, value) - least_exponent(format);
  return (std::signbit(value) ? sign_bit(format) : 0) | (binades * leading_one(format) + steps);
}

Number largest(const Format& format) { return decode(format, bits_of_largest(format)); }

Number lowest(const Format& format) {
  if (format.kind == Format::kUnsigned) return 0;
  return -largest(format) - (format.is_integer() ? 1 : 0);
}

Number smallest_normal(const Format& format) { return decode(format, leading_one(format)); }

Number spacing(const Format& format, Number value) {
  if (format.is_integer()) return 1;
  constexpr int kPastEveryFormat = 1024;
  return power_of_two(std::min(exponent_of(format, value), kPastEveryFormat) -
                      format.fraction_bits);
}

std::optional<Number> round_to(const Format& format, Number value, Rounding rounding) {
  if (format.is_integer()) {
    const Number whole = round_to_integer(value, rounding);
    if (lowest(format) <= whole && whole <= largest(format)) return whole == 0 ? 0 : whole;
    return std::nullopt;
  }

  if (std::isfinite(value)) {
    const Number step = spacing(format, value);
    const Number rounded = round_to_integer(value / step, rounding) * step;
    if (rounded == 0 && format.kind == Format::kNoNegativeZero) return 0;
    if (std::abs(rounded) <= largest(format)) return rounded;
    const bool inwards = rounding == Rounding::toward_zero ||
                         rounding == (value > 0 ? Rounding::down : Rounding::up);
    if (inwards) return std::copysign(largest(format), value);
  }
  if (std::isnan(value)) return kNotANumber;
  if (format.kind == Format::kAllFinite) return std::copysign(largest(format), value);
  if (format.kind != Format::kIeee) return kNotANumber;
  return std::copysign(kInfinite, value);
}

double next_toward(const Format& format, double from, double toward) {
  if (format == kDouble) return std::nextafter(from, toward);
  return std::nextafter(static_cast<float>(from), static_cast<float>(toward));
}

}  // namespace hipcts::reference
