#include "sim/isa/semantics/float_format.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace hipsim {
namespace {

using enum FloatFormat::Specials;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

u32 sign_bit(const FloatFormat& format) { return 1U << (format.bits() - 1); }

// The bits of the largest finite value.
u32 largest(const FloatFormat& format) {
  const u32 all = sign_bit(format) - 1;
  if (format.specials == infinities_and_nans) return all - (1U << format.mantissa_bits);
  return format.specials == largest_is_nan ? all - 1 : all;
}

// The bits of a finite magnitude, as if the exponent had no upper limit.
u64 rounded_magnitude(const FloatFormat& format, double magnitude, std::optional<u32> random) {
  const int least_exponent = 1 - format.bias;
  const int exponent = std::max(std::ilogb(magnitude), least_exponent);
  const double steps = std::ldexp(magnitude, format.mantissa_bits - exponent);
  // Hardware takes as many random bits as a float has below the last place.
  const int random_bits = kFloat32.mantissa_bits - format.mantissa_bits;
  const double whole =
      random ? std::floor(steps + std::ldexp(u64{*random} >> (32 - random_bits), -random_bits))
             : roundeven(steps);
  return (static_cast<u64>(exponent - least_exponent) << format.mantissa_bits) +
         static_cast<u64>(whole);
}

// The manuals do not say what becomes of a NaN in a format that has none. It saturates.
u32 nan_magnitude(const FloatFormat& format) {
  if (format.specials == none) return largest(format);
  const u32 quiet = format.specials == infinities_and_nans ? 1U << (format.mantissa_bits - 1) : 0;
  return largest(format) + 1 + quiet;
}

}  // namespace

double widen(const FloatFormat& format, u32 bits) {
  const u32 magnitude = field(bits, 0, format.bits() - 1);
  const bool negative = (bits & sign_bit(format)) != 0;
  if (format.specials == negative_zero_is_nan && negative && magnitude == 0) return kNan;
  const u32 binade = std::max(magnitude >> format.mantissa_bits, 1U) - 1;
  double value = std::ldexp(magnitude - (binade << format.mantissa_bits),
                            static_cast<int>(binade) + 1 - format.bias - format.mantissa_bits);
  if (magnitude > largest(format)) {
    const bool infinite =
        format.specials == infinities_and_nans && magnitude == largest(format) + 1;
    value = infinite ? std::numeric_limits<double>::infinity() : kNan;
  }
  return negative ? -value : value;
}

u32 narrow(const FloatFormat& format, double value, const Narrowing& how) {
  const u32 sign = std::signbit(value) ? sign_bit(format) : 0;
  if (std::isnan(value)) return sign | nan_magnitude(format);
  const u64 magnitude =
      std::isinf(value) ? ~u64{0} : rounded_magnitude(format, std::fabs(value), how.random);
  if (magnitude == 0 && format.specials == negative_zero_is_nan) return 0;
  if (magnitude <= largest(format)) return sign | magnitude;
  // Only the wider formats keep a true infinity.
  const bool saturates = how.saturates && (format.bits() <= 8 || !std::isinf(value));
  // After the largest value comes infinity, or else the NaN.
  return sign | (largest(format) + (saturates || format.specials == none ? 0 : 1));
}

double scale_factor(u8 exponent) {
  return exponent == 0xff ? kNan : std::ldexp(1.0, exponent - 127);
}

}  // namespace hipsim
