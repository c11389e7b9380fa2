#include <numbers>

#include "sim/isa/semantics/extremes.h"
#include "sim/isa/semantics/table.h"

namespace hipsim {
namespace {

template <class T>
T add(T a, T b) {
  return a + b;
}

template <class T>
T subtract(T a, T b) {
  return a - b;
}

template <class T>
T multiply(T a, T b) {
  return a * b;
}

template <class T>
T fused(T a, T b, T c) {
  return std::fma(+a, +b, +c);
}

// v_mad_f32 rounds the product, and has no subnormals.
float unfused(float a, float b, float c) {
  return flushed(flushed(flushed(a) * flushed(b)) + flushed(c));
}

// The legacy operations take zero times anything as zero.
float legacy_multiply(float a, float b) { return a == 0 || b == 0 ? 0 : a * b; }
float legacy_fused(float a, float b, float c) { return a == 0 || b == 0 ? c : fused(a, b, c); }
float legacy_unfused(float a, float b, float c) {
  return flushed(a) == 0 || flushed(b) == 0 ? unfused(0, 0, c) : unfused(a, b, c);
}

template <class T>
T median(T a, T b, T c) {
  if (std::isnan(+a) || std::isnan(+b) || std::isnan(+c)) return min3(a, b, c);
  const T largest = max3(a, b, c);
  if (largest == a) return float_max(b, c);
  return largest == b ? float_max(a, c) : float_max(a, b);
}

template <class T>
T round_down(T a) {
  return std::floor(+a);
}

template <class T>
T round_up(T a) {
  return std::ceil(+a);
}

template <class T>
T truncate(T a) {
  return std::trunc(+a);
}

template <class T>
T fraction(T a) {
  constexpr Native<T> kBelowOne =
      1 - (std::is_same_v<T, Half> ? 0x1p-11 : std::numeric_limits<Native<T>>::epsilon() / 2);
  const Native<T> result = a - std::floor(+a);
  return result > kBelowOne ? kBelowOne : result;
}

template <class T>
T mantissa(T a) {
  int ignored = 0;
  return std::frexp(+a, &ignored);
}

template <class T, class Integer>
Integer exponent(T a) {
  int result = 0;
  if (std::isfinite(+a)) std::frexp(+a, &result);
  return result;
}

// A double holds every scaled float exactly, so the result is rounded once.
float scale_float(float a, i32 power) {
  const u64 biased = std::clamp(power, -400, 400) + 1023;
  return a * std::bit_cast<double>(biased << 52);
}

// In three steps, of which only the last can round: the others stop 53 bits short of subnormals,
// unless the result is as good as zero.
double scale_double(double a, i32 power) {
  const auto factor = [](i32 exponent) {
    return std::bit_cast<double>(u64(exponent + 1023) << 52);
  };
  const auto excess = [](i32 left) { return left > 1023 ? 1023 : left < -1022 ? -1022 + 53 : 0; };
  const i32 first = excess(power);
  const i32 second = excess(power - first);
  return a * factor(first) * factor(second) *
         factor(std::clamp(power - first - second, -1022, 1023));
}

// The hardware approximates the functions below to about 1 ULP; these are rounded from a double.
double reciprocal(double a) { return 1 / a; }
double root(double a) { return std::sqrt(a); }
double reciprocal_root(double a) { return 1 / std::sqrt(a); }
double power_of_two(double a) { return std::exp2(a); }
double logarithm(double a) { return std::log2(a); }

// The angle is in turns. Folding it first keeps zeros exact.
double sine(double turns) {
  if (turns == 0) return turns;
  double folded = turns - std::round(turns);
  if (std::fabs(folded) > 0.25) folded = std::copysign(0.5, folded) - folded;
  return std::sin(2 * std::numbers::pi * folded);
}

double cosine(double turns) { return sine(0.25 - std::fabs(turns - std::round(turns))); }

template <auto Function>
float without_subnormals(float a) {
  return flushed(static_cast<float>(Function(flushed(a))));
}

template <auto Function, class T>
T rounded(T a) {
  return Function(a);
}

// Where a direction meets a cube. Of equal components z wins, and then y.
struct CubePoint {
  float face, s, t, major;
};

CubePoint on_cube(float x, float y, float z) {
  if (std::fabs(z) >= std::fabs(x) && std::fabs(z) >= std::fabs(y)) {
    return z < 0 ? CubePoint{5, -x, -y, z} : CubePoint{4, x, -y, z};
  }
  if (std::fabs(y) >= std::fabs(x)) return y < 0 ? CubePoint{3, x, -z, y} : CubePoint{2, x, z, y};
  return x < 0 ? CubePoint{1, z, -y, x} : CubePoint{0, -z, -y, x};
}

constexpr Operation kOperations[] = {
    op("v_add_f16", fn<add<Half>>),
    fast("v_add_f32", fn<add<float>>),
    fast("v_add_f64", fn<add<double>>),
    op("v_sub_f16", fn<subtract<Half>>),
    fast("v_sub_f32", fn<subtract<float>>),
    op("v_subrev_f16", [](Half a, Half b) { return subtract(b, a); }),
    fast("v_subrev_f32", [](float a, float b) { return b - a; }),
    op("v_mul_f16", fn<multiply<Half>>),
    fast("v_mul_f32", fn<multiply<float>>),
    fast("v_mul_f64", fn<multiply<double>>),
    op("v_mul_legacy_f32", fn<legacy_multiply>),
    op("v_fma_f16", fn<fused<Half>>),
    fast("v_fma_f32", fn<fused<float>>),
    fast("v_fma_f64", fn<fused<double>>),
    op("v_fma_legacy_f32", fn<legacy_fused>),
    op("v_fma_mix_f16", [](float a, float b, float c) -> Half { return fused(a, b, c); }),
    op("v_mad_f16", [](Half a, Half b, Half c) -> Half { return from_half(to_half(a * b)) + c; }),
    fast("v_mad_f32", fn<unfused>),
    op("v_mad_legacy_f32", fn<legacy_unfused>),

    op("v_min_f16", fn<float_min<Half>>),
    fast("v_min_f32", fn<float_min<float>>),
    fast("v_min_f64", fn<float_min<double>>),
    op("v_max_f16", fn<float_max<Half>>),
    fast("v_max_f32", fn<float_max<float>>),
    fast("v_max_f64", fn<float_max<double>>),
    op("v_min3_f16", fn<min3<Half>>),
    fast("v_min3_f32", fn<min3<float>>),
    op("v_max3_f16", fn<max3<Half>>),
    fast("v_max3_f32", fn<max3<float>>),
    op("v_med3_f16", fn<median<Half>>),
    op("v_med3_f32", fn<median<float>>),
    op("v_maxmin_f16", fn<max_then_min<Half>>),
    op("v_maxmin_f32", fn<max_then_min<float>>),
    op("v_minmax_f16", fn<min_then_max<Half>>),
    op("v_minmax_f32", fn<min_then_max<float>>),

    op("v_floor_f16", fn<round_down<Half>>),
    fast("v_floor_f32", fn<round_down<float>>),
    fast("v_floor_f64", fn<round_down<double>>),
    op("v_ceil_f16", fn<round_up<Half>>),
    op("v_ceil_f32", fn<round_up<float>>),
    op("v_ceil_f64", fn<round_up<double>>),
    op("v_trunc_f16", fn<truncate<Half>>),
    fast("v_trunc_f32", fn<truncate<float>>),
    fast("v_trunc_f64", fn<truncate<double>>),
    op("v_rndne_f16", [](Half a) -> Half { return roundeven(a); }),
    fast("v_rndne_f32", [](float a) { return roundevenf(a); }),
    fast("v_rndne_f64", [](double a) { return roundeven(a); }),
    op("v_fract_f16", fn<fraction<Half>>),
    fast("v_fract_f32", fn<fraction<float>>),
    fast("v_fract_f64", fn<fraction<double>>),

    op("v_frexp_mant_f16", fn<mantissa<Half>>),
    op("v_frexp_mant_f32", fn<mantissa<float>>),
    op("v_frexp_mant_f64", fn<mantissa<double>>),
    op("v_frexp_exp_i16_f16", fn<exponent<Half, i16>>),
    op("v_frexp_exp_i32_f32", fn<exponent<float, i32>>),
    op("v_frexp_exp_i32_f64", fn<exponent<double, i32>>),
    op("v_ldexp_f16",
       [](Half a, i16 b) -> Half { return std::ldexp(+a, std::clamp(+b, -99, 99)); }),
    fast("v_ldexp_f32", fn<scale_float>),
    fast("v_ldexp_f64", fn<scale_double>),

    op("v_rcp_f16", fn<rounded<reciprocal, Half>>),
    fast("v_rcp_f32", fn<without_subnormals<reciprocal>>),
    fast("v_rcp_f64", fn<reciprocal>),
    op("v_sqrt_f16", fn<rounded<root, Half>>),
    fast("v_sqrt_f32", fn<without_subnormals<root>>),
    fast("v_sqrt_f64", fn<root>),
    op("v_rsq_f16", fn<rounded<reciprocal_root, Half>>),
    fast("v_rsq_f32", fn<without_subnormals<reciprocal_root>>),
    fast("v_rsq_f64", fn<reciprocal_root>),
    op("v_exp_f16", fn<rounded<power_of_two, Half>>),
    op("v_exp_f32", fn<without_subnormals<power_of_two>>),
    op("v_log_f16", fn<rounded<logarithm, Half>>),
    op("v_log_f32", fn<without_subnormals<logarithm>>),
    op("v_sin_f16", fn<rounded<sine, Half>>),
    op("v_sin_f32", fn<rounded<sine, float>>),
    op("v_cos_f16", fn<rounded<cosine, Half>>),
    op("v_cos_f32", fn<rounded<cosine, float>>),

    op("v_cubeid_f32", [](float x, float y, float z) { return on_cube(x, y, z).face; }),
    op("v_cubesc_f32", [](float x, float y, float z) { return on_cube(x, y, z).s; }),
    op("v_cubetc_f32", [](float x, float y, float z) { return on_cube(x, y, z).t; }),
    op("v_cubema_f32", [](float x, float y, float z) { return 2 * on_cube(x, y, z).major; }),
};

}  // namespace

std::span<const Operation> float_operations() { return kOperations; }

}  // namespace hipsim
