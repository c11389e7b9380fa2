// The helpers from which compilers build IEEE division and exact argument reduction.

#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
struct Format;

template <>
struct Format<float> {
  using Wider = double;
  static constexpr float kScale = 0x1p64F;
  static constexpr int kNearOverflow = 96;
  static constexpr int kTinyNumerator = 23;
  static constexpr int kUnderflow = -150;
  static int exponent(float value) { return field(bits_of(value), 23, 8); }
};

template <>
struct Format<double> {
  using Wider = __float128;
  static constexpr double kScale = 0x1p128;
  static constexpr int kNearOverflow = 768;
  static constexpr int kTinyNumerator = 53;
  static constexpr int kUnderflow = -1075;
  static int exponent(double value) { return field(bits_of(value), 52, 11); }
};

// Scales `value`, which is one of the other two, so that no step of the division meets a
// subnormal. The flag tells v_div_fmas that the quotient came out scaled.
template <class T>
Flagged<T> scale_for_division(T value, T denominator, T numerator) {
  using F = Format<T>;
  constexpr T kSmallest = std::numeric_limits<T>::min();
  if (numerator == 0 || denominator == 0) return {-std::numeric_limits<T>::quiet_NaN(), false};
  const int difference = F::exponent(numerator) - F::exponent(denominator);
  if (difference >= F::kNearOverflow) {
    return {value == denominator ? value * F::kScale : value, true};
  }
  if (F::exponent(denominator) == 0) return {value * F::kScale, false};
  const bool tiny_quotient =
      difference < 0 && std::fabs(numerator) / kSmallest < std::fabs(denominator);
  if (std::fabs(denominator) > 1 / kSmallest) {
    return {!tiny_quotient || value == denominator ? value / F::kScale : value, tiny_quotient};
  }
  if (tiny_quotient) return {value == numerator ? value * F::kScale : value, true};
  return {F::exponent(numerator) <= F::kTinyNumerator ? value * F::kScale : value, false};
}

// The last step of the division, which undoes the scaling before it rounds.
template <class T>
T fused_and_unscaled(T a, T b, T quotient, bool scaled) {
  using Wider = typename Format<T>::Wider;
  if (!scaled) return std::fma(a, b, quotient);
  const Wider sum = Wider{a} * b + quotient;
  return std::fabs(quotient) >= 2 ? sum * Format<T>::kScale : sum / Format<T>::kScale;
}

template <class T>
T fix_quotient(T quotient, T denominator, T numerator) {
  using N = Native<T>;
  constexpr N kInfinity = std::numeric_limits<N>::infinity();
  const N d = denominator;
  const N n = numerator;
  if (std::isnan(n)) return quieted(n);
  if (std::isnan(d)) return quieted(d);
  if ((d == 0 && n == 0) || (std::isinf(d) && std::isinf(n))) {
    return -std::numeric_limits<N>::quiet_NaN();
  }
  const N sign = std::signbit(d) == std::signbit(n) ? 1 : -1;
  if (d == 0 || std::isinf(n)) return sign * kInfinity;
  const bool underflows = Format<N>::exponent(n) - Format<N>::exponent(d) < Format<N>::kUnderflow;
  if (std::isinf(d) || n == 0 || underflows) return sign * 0;
  return std::copysign(std::isfinite(+quotient) ? +quotient : kInfinity, sign);
}

// The fraction bits of 2/pi, most significant first.
constexpr u64 kTwoOverPi[] = {
    0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
    0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
    0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
    0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};
constexpr int kBitsInHardware = 1201;

// A 53-bit piece of 2/pi, counted from the first bit that matters for `angle`.
double piece_of_two_over_pi(double angle, u32 piece) {
  const int exponent = Format<double>::exponent(angle);
  const int first = static_cast<int>(piece & 31) * 53 + std::max(exponent - 1077, 0);
  u64 bits = 0;
  for (int i = first; i < first + 53; ++i) {
    bits = bits << 1 | (i < kBitsInHardware ? field(kTwoOverPi[i / 64], 63 - i % 64, 1) : 0);
  }
  return std::ldexp(static_cast<double>(bits), -53 - first + (exponent >= 1968 ? 128 : 0));
}

constexpr Operation kOperations[] = {
    fast("v_div_scale_f32", fn<scale_for_division<float>>),
    fast("v_div_scale_f64", fn<scale_for_division<double>>),
    fast("v_div_fmas_f32", fn<fused_and_unscaled<float>>),
    fast("v_div_fmas_f64", fn<fused_and_unscaled<double>>),
    op("v_div_fixup_f16", fn<fix_quotient<Half>>),
    fast("v_div_fixup_f32", fn<fix_quotient<float>>),
    fast("v_div_fixup_f64", fn<fix_quotient<double>>),
    op("v_trig_preop_f64", fn<piece_of_two_over_pi>),
};

}  // namespace

std::span<const Operation> division_operations() { return kOperations; }

}  // namespace hipsim
