#include "sim/isa/semantics/matrix_element.h"

#include <array>

#include "sim/isa/semantics/float_format.h"
#include "sim/isa/semantics/floats.h"

namespace hipsim {
namespace {

double widen_double(u64 bits) { return std::bit_cast<double>(bits); }
double widen_float(u64 bits) { return std::bit_cast<float>(static_cast<u32>(bits)); }
double widen_xf32(u64 bits) {
  return widen_float(std::isnan(widen_float(bits)) ? bits : bits & ~low_bits(13));
}
double widen_half(u64 bits) { return from_half(bits); }
double widen_bfloat16(u64 bits) { return from_bfloat16(bits); }

template <const FloatFormat& Format>
double widen_small(u64 bits) {
  static const auto values = [] {
    std::array<double, 1 << Format.bits()> all{};
    for (u32 i = 0; i < all.size(); ++i) all[i] = widen(Format, i);
    return all;
  }();
  return values[bits % values.size()];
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
    {64, widen_double},        {32, widen_float, 0x1p-126},    {32, widen_xf32},
    {16, widen_half, 0x1p-14}, {16, widen_bfloat16, 0x1p-126}, {8, widen_small<kFp8>},
    {8, widen_small<kBf8>},    {8, widen_small<kFp8Fnuz>},     {8, widen_small<kBf8Fnuz>},
    {6, widen_small<kFp6>},    {6, widen_small<kBf6>},         {4, widen_small<kFp4>},
    {32, widen_signed<32>},    {8, widen_signed<8>},           {8, widen_unsigned<8>},
    {4, widen_signed<4>},      {4, widen_unsigned<4>},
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
