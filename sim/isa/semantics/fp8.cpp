#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

// CDNA 3's 8-bit floats. They have no infinity, and the bits of a negative zero are their one NaN.
template <int MantissaBits>
struct Fp8 {
  static constexpr u32 kSign = 0x80;
  static constexpr u32 kNotANumber = kSign;
  static constexpr int kLeastExponent = 1 - (64 >> MantissaBits);

  static float widen(u32 bits) {
    if (field(bits, 0, 8) == kNotANumber) return std::numeric_limits<float>::quiet_NaN();
    const int magnitude = field(bits, 0, 7);
    const int binade = std::max((magnitude >> MantissaBits) - 1, 0);
    const float value = std::ldexp(static_cast<float>(magnitude - (binade << MantissaBits)),
                                   kLeastExponent + binade - MantissaBits);
    return (bits & kSign) != 0 ? -value : value;
  }

  // Rounds to nearest even. What overflows becomes NaN.
  static u32 narrow(float value) {
    if (!std::isfinite(value)) return kNotANumber;
    const int exponent = std::max(std::ilogb(value), kLeastExponent);
    const auto steps =
        static_cast<u32>(roundevenf(std::ldexp(std::abs(value), MantissaBits - exponent)));
    const u32 magnitude = ((exponent - kLeastExponent) << MantissaBits) + steps;
    if (magnitude >= kSign) return kNotANumber;
    return magnitude != 0 && value < 0 ? magnitude | kSign : magnitude;
  }

  static u64 widen_pair(u32 bits) { return join(bits_of(widen(bits)), bits_of(widen(bits >> 8))); }
  static u16 narrow_pair(float a, float b) { return narrow(a) | narrow(b) << 8; }
};

using E4m3 = Fp8<3>;
using E5m2 = Fp8<2>;

constexpr Operation kOperations[] = {
    op("v_cvt_f32_fp8", fn<E4m3::widen>),          op("v_cvt_f32_bf8", fn<E5m2::widen>),
    op("v_cvt_pk_f32_fp8", fn<E4m3::widen_pair>),  op("v_cvt_pk_f32_bf8", fn<E5m2::widen_pair>),
    op("v_cvt_pk_fp8_f32", fn<E4m3::narrow_pair>), op("v_cvt_pk_bf8_f32", fn<E5m2::narrow_pair>),
};

}  // namespace

std::span<const Operation> fp8_operations() { return kOperations; }

}  // namespace hipsim
