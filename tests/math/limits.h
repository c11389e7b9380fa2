#pragma once

#include <cfloat>
#include <cmath>
#include <numbers>
#include <string_view>

#include "tests/math/function.h"

// The sources of limits, and the limits and domains that depend on the input. docs/math.md gives
// the reasoning behind those that no document has.
namespace hipcts::math {

using reference::Tolerance;
using Varying = decltype(ErrorLimit::varying);

inline constexpr ErrorLimit kExact{"exact"};

constexpr ErrorLimit opencl(double ulps, Varying varying = nullptr) {
  return {"OpenCL C", ulps, varying};
}

// CUDA counts from the correctly rounded result, which is half a ULP from the true one.
constexpr ErrorLimit cuda(double ulps, Varying varying = nullptr) {
  return {"CUDA", ulps + 0.5, varying};
}

// AMD's device library, for what it offers beyond OpenCL C.
constexpr ErrorLimit ocml(double ulps) { return {"OCML", ulps}; }

constexpr ErrorLimit reasoned(double ulps, Varying varying = nullptr) {
  return {"reasoned", ulps, varying};
}

inline Citation source_of(const ErrorLimit& limit, const Family& family) {
  const std::string_view source = limit.source;
  if (source == kExact.source) return family.defined_in;
  if (source == opencl(0).source) return document("OpenCL C, Relative Error as ULPs");
  if (source == cuda(0).source) return cuda_guide("Mathematical Functions");
  if (source == ocml(0).source) return document("OCML User Guide");
  return document("no document; docs/math.md derives the limit");
}

constexpr Tolerance absolute(double amount) { return {amount, true}; }

inline bool is_float(const MathInput& in) { return in.type == reference::kFloat; }

inline Tolerance oscillating_bessel(const MathInput& in, double /*ulps*/) {
  return absolute(is_float(in) ? 2.2e-6 : 5e-12);
}

inline Tolerance bessel(const MathInput& in, double ulps) {
  return std::abs(in.x()) < 8 ? Tolerance{ulps} : oscillating_bessel(in, ulps);
}

inline Tolerance bessel_yn(const MathInput& in, double ulps) {
  const double order = in.x();
  if (order < 2) return bessel({{in.y()}, in.type}, is_float(in) ? 9.5 : 7.5);
  if (in.y() >= order) return oscillating_bessel(in, ulps);
  // The recurrence turns the absolute error that y0 and y1 may have into a relative one.
  const bool inherits = !is_float(in) && in.y() >= 8;
  const double inherited = inherits ? 5e-12 * std::sqrt(std::numbers::pi * in.y()) * 0x1p53 : 0;
  return {ulps + std::ceil(2.5 * order) + inherited};
}

// Between the negative poles the result is a difference of larger terms.
inline Tolerance log_gamma(const MathInput& in, double ulps) {
  const double x = in.x();
  const bool cancels = is_float(in) ? -10.001 < x && x < -2.264 : -23.0001 < x && x < -2.2637;
  if (!cancels) return {ulps};
  const double largest =
      std::fmax(std::abs(std::log(std::abs(std::tgamma(x)))), 1 + std::log(std::tgamma(1 - x)));
  return absolute(2 * ulps * static_cast<double>(reference::ulp_at(in.type, largest)));
}

inline constexpr double kFastSineError = 0x1p-11;

inline Tolerance fast_sine(const MathInput& /*in*/, double /*ulps*/) {
  return absolute(kFastSineError);
}

inline Tolerance fast_tangent(const MathInput& in, double /*ulps*/) {
  return absolute(kFastSineError * (1 + std::abs(std::tan(in.x()))) /
                  (std::abs(std::cos(in.x())) - kFastSineError));
}

inline Tolerance fast_exp(const MathInput& in, double ulps) {
  return {ulps + std::floor(std::abs(2 * in.x()))};
}

inline Tolerance fast_exp10(const MathInput& in, double ulps) {
  return {ulps + std::floor(std::abs(2.97 * in.x()))};
}

inline Tolerance fast_log(const MathInput& in, double ulps) {
  return 0.5 <= in.x() && in.x() <= 2 ? absolute(0x1p-21) : Tolerance{ulps};
}

inline Tolerance fast_pow(const MathInput& in, double ulps) {
  return {ulps + std::abs(in.y()) * (6 + 5 * std::abs(std::log2(in.x())))};
}

inline bool is_between_powers(double value, int exponent) {
  return std::ldexp(1, -exponent) <= std::abs(value) && std::abs(value) <= std::ldexp(1, exponent);
}

inline bool is_finite(const MathInput& in) { return std::isfinite(in.x()); }
inline bool is_negative(const MathInput& in) { return in.x() < 0; }
inline bool is_not_negative(const MathInput& in) { return !is_negative(in); }
inline bool fits_long(const MathInput& in) { return -0x1p63 <= in.x() && in.x() < 0x1p63; }
inline bool is_not_two_zeros(const MathInput& in) { return in.x() != 0 || in.y() != 0; }
inline bool is_beyond_int(const MathInput& in) { return std::abs(in.y()) > INT_MAX; }

inline bool has_quotient(const MathInput& in) {
  return std::isfinite(in.x()) && in.y() != 0 && !std::isnan(in.y());
}

// No square overflows or underflows. The first argument counts the rest.
inline bool has_tame_squares(const MathInput& in) {
  for (int i = 1; i <= in.x(); ++i) {
    const double value = in.arguments.at(i);
    if (value == 0 || !std::isfinite(value)) continue;
    if (!is_between_powers(value, is_float(in) ? 60 : 500)) return false;
  }
  return true;
}
inline bool has_wild_squares(const MathInput& in) { return !has_tame_squares(in); }

// MPFR takes too long over the arguments in between.
inline bool has_quick_reference(const MathInput& in) {
  const bool in_between = 300 < std::abs(in.y()) && std::abs(in.y()) < 1e5;
  return !in_between;
}
inline bool is_below_order(const MathInput& in) { return in.x() > 1 && std::abs(in.y()) < in.x(); }
inline bool is_near_zero(const MathInput& in) { return std::abs(in.y()) < 0x1p-10; }
inline bool is_below_order_only(const MathInput& in) {
  return is_below_order(in) && !is_near_zero(in);
}
inline bool is_of_subnormal(const MathInput& in) {
  return in.y() > 0 && in.y() < (is_float(in) ? 0x1p-126 : 0x1p-1022);
}
inline bool is_normal_below_order(const MathInput& in) {
  return is_below_order(in) && !is_of_subnormal(in);
}
inline bool is_from_order(const MathInput& in) {
  return !is_below_order(in) && has_quick_reference(in);
}

// The fast intrinsics promise nothing about arguments or results that are not normal.
inline bool is_within_pi(const MathInput& in) { return std::abs(in.x()) <= std::numbers::pi; }
inline bool is_before_pole(const MathInput& in) { return std::abs(in.x()) <= 1.5; }
inline bool has_normal_exp(const MathInput& in) { return std::abs(in.x()) <= 87; }
inline bool has_normal_exp10(const MathInput& in) { return std::abs(in.x()) <= 37.9; }
inline bool is_positive_normal(const MathInput& in) {
  return FLT_MIN <= in.x() && in.x() <= FLT_MAX;
}
inline bool has_normal_power(const MathInput& in) {
  return is_positive_normal(in) && std::abs(in.y()) <= 1000 &&
         std::abs(in.y() * std::log2(in.x())) <= 125;
}
inline bool has_normal_quotient(const MathInput& in) {
  return is_between_powers(in.x(), 62) && is_between_powers(in.y(), 62);
}

}  // namespace hipcts::math
