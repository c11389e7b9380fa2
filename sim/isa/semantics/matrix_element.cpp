#include "sim/isa/semantics/matrix_element.h"

#include <limits>

#include "sim/isa/semantics/floats.h"

namespace hipsim {
namespace {

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

double widen_double(u64 bits) { return std::bit_cast<double>(bits); }
double widen_float(u64 bits) { return std::bit_cast<float>(static_cast<u32>(bits)); }
double widen_xf32(u64 bits) {
  return std::isnan(widen_float(bits)) ? kNan : widen_float(bits & ~low_bits(13));
}
double widen_half(u64 bits) { return from_half(bits); }
double widen_bfloat16(u64 bits) { return from_bfloat16(bits); }

template <unsigned Exponent, unsigned Mantissa, int Bias>
double widen_finite(u64 bits) {
  const int exponent = field(bits, Mantissa, Exponent);
  const u32 significand = field(bits, 0, Mantissa) | (exponent != 0 ? 1 << Mantissa : 0);
  const double value = std::ldexp(significand, std::max(exponent, 1) - Bias - int{Mantissa});
  return field(bits, Exponent + Mantissa, 1) != 0 ? -value : value;
}

double widen_fp8(u64 bits) {
  return field(bits, 0, 7) == 0x7f ? kNan : widen_finite<4, 3, 7>(bits);
}
double widen_bf8(u64 bits) { return from_half(bits << 8); }

template <unsigned Exponent>
double widen_fnuz(u64 bits) {
  return field(bits, 0, 8) == 0x80
             ? kNan
             : widen_finite<Exponent, 7 - Exponent, 1 << (Exponent - 1)>(bits);
}

template <unsigned Bits>
double widen_signed(u64 bits) {
  return signed_field(bits, 0, Bits);
}

template <unsigned Bits>
double widen_unsigned(u64 bits) {
  return field(bits, 0, Bits);
}

// In the order of MatrixElement.
constexpr ElementFormat kFormats[] = {
    {64, widen_double},
    {32, widen_float, 0x1p-126},
    {32, widen_xf32},
    {16, widen_half, 0x1p-14},
    {16, widen_bfloat16, 0x1p-126},
    {8, widen_fp8},
    {8, widen_bf8},
    {8, widen_fnuz<4>},
    {8, widen_fnuz<5>},
    {6, widen_finite<2, 3, 1>},
    {6, widen_finite<3, 2, 3>},
    {4, widen_finite<2, 1, 1>},
    {32, widen_signed<32>},
    {8, widen_signed<8>},
    {8, widen_unsigned<8>},
    {4, widen_signed<4>},
    {4, widen_unsigned<4>},
};

}  // namespace

const ElementFormat& format_of(MatrixElement element) {
  return kFormats[static_cast<int>(element)];
}

u64 narrow(MatrixElement element, double value) {
  switch (element) {
    case MatrixElement::f64:
      return bits_of(value);
    case MatrixElement::f16:
      return to_half(value);
    case MatrixElement::bf16:
      return to_bfloat16(static_cast<float>(value));
    case MatrixElement::int32:
      return static_cast<u32>(static_cast<i64>(value));
    default:
      return bits_of(static_cast<float>(value));
  }
}

}  // namespace hipsim
