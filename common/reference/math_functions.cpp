#include "common/reference/math_functions.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <map>
#include <stdexcept>
#include <string>

#include "common/reference/big_real.h"
#include "common/reference/special_functions.h"

namespace hipcts::reference {
namespace {

using In = const MathInput&;
constexpr bool kCostly = true;

// Rounds to 63 bits, then moves half a step back toward the true value. The direction only decides
// the sign of a sum that cancels.
template <typename Function, typename... Operands>
Number rounded_to_odd(In in, Function function, Operands... operands) {
  BigReal result;
  mpfr_set_prec(result.get(), 63);
  const int excess =
      function(result.get(), operands..., in.mode == Rounding::down ? MPFR_RNDD : MPFR_RNDN);
  mpfr_prec_round(result.get(), 64, MPFR_RNDN);
  if (excess > 0) mpfr_nextbelow(result.get());
  if (excess < 0) mpfr_nextabove(result.get());
  const Number value = mpfr_get_ld(result.get(), MPFR_RNDZ);
  return value == 0 && excess != 0 ? std::copysign(LDBL_MIN, value) : value;
}

template <auto Function>
Number unary(In in) {
  return rounded_to_odd(in, Function, BigReal(in.x()).get());
}

template <auto Function>
Number binary(In in) {
  return rounded_to_odd(in, Function, BigReal(in.x()).get(), BigReal(in.y()).get());
}

template <auto Function>
Number of_order(In in) {
  return rounded_to_odd(in, Function, std::lround(in.x()), BigReal(in.y()).get());
}

template <Number (*Function)(double)>
Number special(In in) {
  return Function(in.x());
}

Number fused_multiply_add(In in) {
  return rounded_to_odd(in, mpfr_fma, BigReal(in.x()).get(), BigReal(in.y()).get(),
                        BigReal(in.z()).get());
}

Number reciprocal(In in) { return rounded_to_odd(in, mpfr_ui_div, 1, BigReal(in.x()).get()); }

// Unlike IEEE 754, MPFR drops the sign of -0.
Number reciprocal_root(In in) { return in.x() == 0 ? 1 / in.x() : unary<mpfr_rec_sqrt>(in); }

// MPFR drops the sign of the zero at minus infinity.
Number bessel_j1(In in) { return std::isinf(in.x()) ? 1 / in.x() : unary<mpfr_j1>(in); }

int log_gamma(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
  int sign = 0;
  return mpfr_lgamma(result, &sign, x, mode);
}

// The C library takes long to report an argument outside the domain, and half of all floats are.
template <double (*Function)(double)>
double estimate_within_one(double x) {
  return std::abs(x) > 1 ? NAN : Function(x);
}

double estimate_log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);
}

// An underflow must not pass for a true zero, whose sign would be promised.
double estimate_gamma(double x) {
  const double value = std::tgamma(x);
  return value == 0 ? std::copysign(DBL_MIN, value) : value;
}

// Of `count` arguments from the one at `first`.
BigReal length(In in, int first, double count) {
  BigReal sum;
  for (int i = first; i < first + count; ++i)
    sum = BigReal::of(mpfr_hypot, sum, in.arguments.at(i));
  return sum;
}

// The clamp is far outside the range of double, and well inside that of long double.
Number scaled(In in) {
  return std::ldexp(Number{in.x()}, static_cast<int>(std::clamp(in.y(), -5000.0, 5000.0)));
}

double frexp_fraction(double x) {
  int exponent = 0;
  return std::frexp(x, &exponent);
}

double modf_fraction(double x) { return std::copysign(std::isinf(x) ? 0 : x - std::trunc(x), x); }

// The three bits that C promises, with the quotient's sign.
Number remquo_quotient(In in) {
  long quotient = 0;
  mpfr_remquo(BigReal().get(), &quotient, BigReal(in.x()).get(), BigReal(in.y()).get(), MPFR_RNDN);
  return quotient % 8;
}

Number category(In in) {
  const bool is_subnormal = in.x() != 0 && std::abs(in.x()) < smallest_normal(in.type);
  return is_subnormal ? FP_SUBNORMAL : std::fpclassify(in.x());
}

std::map<std::string_view, MathFunction> all_functions() {
  const std::initializer_list<std::pair<const char*, MathFunction>> rows{
      {"add", {binary<mpfr_add>}},
      {"subtract", {binary<mpfr_sub>}},
      {"multiply", {binary<mpfr_mul>}},
      {"divide", {binary<mpfr_div>}},
      {"fdim", {binary<mpfr_dim>}},
      {"fma", {fused_multiply_add}},
      {"reciprocal", {reciprocal, [](double x) { return 1 / x; }}},
      {"sqrt", {unary<mpfr_sqrt>, ::sqrt}},
      {"rsqrt", {reciprocal_root, [](double x) { return 1 / std::sqrt(x); }}},
      {"cbrt", {unary<mpfr_cbrt>, ::cbrt}},
      {"rcbrt",
       {[](In in) { return (1 / BigReal::of(mpfr_cbrt, in.x())).nearest(); },
        [](double x) { return 1 / std::cbrt(x); }}},

      {"hypot", {binary<mpfr_hypot>}},
      {"norm3d", {[](In in) { return length(in, 0, 3).nearest(); }}},
      {"norm4d", {[](In in) { return length(in, 0, 4).nearest(); }}},
      {"norm", {[](In in) { return length(in, 1, in.x()).nearest(); }}},
      {"rhypot", {[](In in) { return (1 / length(in, 0, 2)).nearest(); }}},
      {"rnorm3d", {[](In in) { return (1 / length(in, 0, 3)).nearest(); }}},
      {"rnorm4d", {[](In in) { return (1 / length(in, 0, 4)).nearest(); }}},
      {"rnorm", {[](In in) { return (1 / length(in, 1, in.x())).nearest(); }}},

      {"exp", {unary<mpfr_exp>, ::exp}},
      {"exp2", {unary<mpfr_exp2>, ::exp2}},
      {"exp10", {unary<mpfr_exp10>, ::exp10}},
      {"expm1", {unary<mpfr_expm1>, ::expm1}},
      {"log", {unary<mpfr_log>, ::log}},
      {"log2", {unary<mpfr_log2>, ::log2}},
      {"log10", {unary<mpfr_log10>, ::log10}},
      {"log1p", {unary<mpfr_log1p>, ::log1p}},
      {"pow", {binary<mpfr_pow>}},

      {"sin", {unary<mpfr_sin>, ::sin}},
      {"cos", {unary<mpfr_cos>, ::cos}},
      {"tan", {unary<mpfr_tan>, ::tan}},
      {"sinpi", {special<sin_pi>, estimate_sin_pi}},
      {"cospi", {special<cos_pi>, estimate_cos_pi}},
      {"asin", {unary<mpfr_asin>, estimate_within_one<::asin>}},
      {"acos", {unary<mpfr_acos>, estimate_within_one<::acos>}},
      {"atan", {unary<mpfr_atan>, ::atan}},
      {"atan2", {binary<mpfr_atan2>}},
      {"sinh", {unary<mpfr_sinh>, ::sinh}},
      {"cosh", {unary<mpfr_cosh>, ::cosh}},
      {"tanh", {unary<mpfr_tanh>, ::tanh}},
      {"asinh", {unary<mpfr_asinh>, ::asinh}},
      {"acosh", {unary<mpfr_acosh>, ::acosh}},
      {"atanh", {unary<mpfr_atanh>, estimate_within_one<::atanh>}},

      {"erf", {unary<mpfr_erf>, ::erf, kCostly}},
      {"erfc", {unary<mpfr_erfc>, ::erfc, kCostly}},
      {"erfcx", {special<scaled_erfc>, estimate_scaled_erfc, kCostly}},
      {"erfinv", {special<inverse_erf>, estimate_inverse_erf, kCostly}},
      {"erfcinv", {special<inverse_erfc>, estimate_inverse_erfc, kCostly}},
      {"normcdf", {special<normal_cdf>, estimate_normal_cdf, kCostly}},
      {"normcdfinv", {special<inverse_normal_cdf>, estimate_inverse_normal_cdf, kCostly}},
      {"tgamma", {unary<mpfr_gamma>, estimate_gamma, kCostly}},
      {"lgamma", {unary<log_gamma>, estimate_log_gamma, kCostly}},
      {"j0", {unary<mpfr_j0>, ::j0, kCostly}},
      {"j1", {bessel_j1, ::j1, kCostly}},
      {"jn", {of_order<mpfr_jn>, nullptr, kCostly}},
      {"y0", {unary<mpfr_y0>, ::y0, kCostly}},
      {"y1", {unary<mpfr_y1>, ::y1, kCostly}},
      {"yn", {of_order<mpfr_yn>, nullptr, kCostly}},
      {"cyl_bessel_i0",
       {[](In in) { return bessel_i(0, in.x()); }, [](double x) { return estimate_bessel_i(0, x); },
        kCostly}},
      {"cyl_bessel_i1",
       {[](In in) { return bessel_i(1, in.x()); }, [](double x) { return estimate_bessel_i(1, x); },
        kCostly}},

      // Nothing is rounded in the rest, so the host's own arithmetic is exact.
      {"negate", {nullptr, [](double x) { return -x; }}},
      {"fabs", {nullptr, ::fabs}},
      {"ceil", {nullptr, ::ceil}},
      {"floor", {nullptr, ::floor}},
      {"trunc", {nullptr, ::trunc}},
      {"rint", {nullptr, ::rint}},
      {"round", {nullptr, ::round}},
      {"logb", {nullptr, ::logb}},
      {"ilogb", {nullptr, [](double x) -> double { return std::ilogb(x); }}},
      {"frexp", {nullptr, frexp_fraction}},
      {"frexp_exponent", {nullptr, [](double x) { return x == 0 ? 0 : std::logb(x) + 1; }}},
      {"modf", {nullptr, modf_fraction}},
      {"saturate", {nullptr, [](double x) { return x > 0 ? std::min(x, 1.0) : 0; }}},
      {"ldexp", {scaled}},
      {"copysign", {[](In in) -> Number { return std::copysign(in.x(), in.y()); }}},
      {"fmax", {[](In in) -> Number { return std::fmax(in.x(), in.y()); }}},
      {"fmin", {[](In in) -> Number { return std::fmin(in.x(), in.y()); }}},
      {"fmod", {binary<mpfr_fmod>}},
      {"remainder", {binary<mpfr_remainder>}},
      {"remquo_quotient", {remquo_quotient}},
      {"nextafter", {[](In in) -> Number { return next_toward(in.type, in.x(), in.y()); }}},

      {"isfinite", {nullptr, [](double x) -> double { return std::isfinite(x); }}},
      {"isinf", {nullptr, [](double x) -> double { return std::isinf(x); }}},
      {"isnan", {nullptr, [](double x) -> double { return std::isnan(x); }}},
      {"signbit", {nullptr, [](double x) -> double { return std::signbit(x); }}},
      {"fpclassify", {category}},
      {"isnormal", {[](In in) -> Number { return category(in) == FP_NORMAL; }}},
      {"equal", {[](In in) -> Number { return in.x() == in.y(); }}},
      {"unequal", {[](In in) -> Number { return in.x() != in.y(); }}},
      {"less", {[](In in) -> Number { return in.x() < in.y(); }}},
      {"less_or_equal", {[](In in) -> Number { return in.x() <= in.y(); }}},
      {"greater", {[](In in) -> Number { return in.x() > in.y(); }}},
      {"greater_or_equal", {[](In in) -> Number { return in.x() >= in.y(); }}},
      {"islessgreater", {[](In in) -> Number { return std::islessgreater(in.x(), in.y()); }}},
      {"isunordered", {[](In in) -> Number { return std::isunordered(in.x(), in.y()); }}},
  };
  return {rows.begin(), rows.end()};
}

}  // namespace

const MathFunction& math_function(std::string_view name) {
  static const auto functions = all_functions();
  const auto found = functions.find(name);
  if (found == functions.end()) throw std::out_of_range("no reference for " + std::string(name));
  return found->second;
}

}  // namespace hipcts::reference
