#include "sim/isa/semantics/floats.h"

#include <algorithm>

namespace hipsim {
namespace {

constexpr double kLargestHalf = 65504;
constexpr u16 kHalfInfinity = 0x7c00;
constexpr int kExtraBits = 52 - 10;

// A power of two so large that adding it to `value` leaves just the bits that a half can hold.
double rounding_addend(double value) {
  const u64 exponent = std::clamp<u32>(field(bits_of(value), 52, 11), 1023 - 14, 1023 + 16);
  return std::copysign(std::bit_cast<double>((exponent + kExtraBits) << 52), value);
}

}  // namespace

double from_half(u16 bits) {
  const u64 sign = u64{field(bits, 15, 1)} << 63;
  const u64 magnitude = u64{field(bits, 0, 15)} << kExtraBits;
  if ((bits & kHalfInfinity) == kHalfInfinity) {
    return std::bit_cast<double>(sign | magnitude | u64{0x7ff} << 52);
  }
  if ((bits & kHalfInfinity) == 0) {
    return std::bit_cast<double>(sign | bits_of(field(bits, 0, 10) * 0x1p-24));
  }
  return std::bit_cast<double>(sign | (magnitude + (u64{1023 - 15} << 52)));
}

u16 to_half(double value) {
  const u32 sign = std::signbit(value) ? 0x8000 : 0;
  if (!std::isfinite(value)) return sign | kHalfInfinity | field(bits_of(value), kExtraBits, 10);
  const double addend = rounding_addend(value);
  const double rounded = std::fabs((value + addend) - addend);
  if (rounded > kLargestHalf) {
    // Let a float overflow: it goes to infinity in the same rounding modes.
    const bool infinite = std::isinf(static_cast<float>(value * 0x1p120));
    return sign | (infinite ? kHalfInfinity : kHalfInfinity - 1);
  }
  if (rounded < 0x1p-14) return sign | static_cast<u32>(rounded * 0x1p24);
  return sign | ((bits_of(rounded) >> kExtraBits) - ((1023 - 15) << 10));
}

u16 to_half_toward_zero(double value) {
  if (!std::isfinite(value)) return to_half(value);
  const double limited = std::clamp(value, -kLargestHalf, kLargestHalf);
  const double unit = std::fabs(rounding_addend(limited)) * 0x1p-52;
  return to_half(std::trunc(limited / unit) * unit);
}

u16 to_bfloat16(float value) {
  if (std::isnan(value)) return bits_of(quieted(value)) >> 16;
  const u32 bits = bits_of(value);
  return (bits + 0x7fff + field(bits, 16, 1)) >> 16;
}

}  // namespace hipsim
