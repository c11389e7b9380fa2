#include "sim/isa/semantics/texel_format.h"

#include <algorithm>

#include "sim/isa/semantics/floats.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

using Number = TexelFormat::Number;

u32 float_bits(double value) { return bits_of(static_cast<float>(value)); }

double without_gamma(double value) {
  return value > 0.04045 ? std::pow((value + 0.055) / 1.055, 2.4) : value / 12.92;
}

u32 quantised(float value, double lowest, double steps) {
  return std::isnan(value) ? 0 : std::lrint(std::clamp<double>(value, lowest, 1) * steps);
}

// The manuals do not say which way a store rounds to a half.
u32 exact_half(float value) {
  const u16 half = to_half(value);
  if (from_half(half) != value && !std::isnan(value)) {
    stop_at_gap("a store to an image of halves that must round");
  }
  return half;
}

}  // namespace

u32 unpack_channel(const TexelFormat& format, unsigned channel, u32 bits) {
  const unsigned width = 8 * format.channel_bytes;
  const auto fraction = bits / static_cast<double>(low_bits(width));
  const i32 with_sign = signed_field(bits, 0, width);
  switch (format.number) {
    case Number::unorm:
      return float_bits(fraction);
    case Number::snorm:
      return float_bits(std::max(with_sign / static_cast<double>(low_bits(width - 1)), -1.0));
    case Number::srgb:
      return float_bits(channel == 3 ? fraction : without_gamma(fraction));
    case Number::sint:
      return with_sign;
    case Number::real:
      return width == 16 ? float_bits(from_half(bits)) : bits;
    case Number::uint:
      break;
  }
  return bits;
}

u32 pack_channel(const TexelFormat& format, u32 value) {
  const unsigned width = 8 * format.channel_bytes;
  const auto largest = static_cast<u32>(low_bits(width));
  const auto largest_signed = static_cast<i32>(largest / 2);
  const auto real = std::bit_cast<float>(value);
  switch (format.number) {
    case Number::unorm:
      return quantised(real, 0, largest);
    case Number::snorm:
      return quantised(real, -1, largest_signed) & largest;
    case Number::uint:
      return std::min(value, largest);
    case Number::sint:
      return std::clamp(static_cast<i32>(value), -largest_signed - 1, largest_signed) & largest;
    case Number::real:
      return width == 16 ? exact_half(real) : value;
    case Number::srgb:
      break;
  }
  stop_at_gap("a store to an sRGB image");
}

}  // namespace hipsim
