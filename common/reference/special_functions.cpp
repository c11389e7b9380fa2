#include "common/reference/special_functions.h"

#include <cmath>
#include <numbers>

#include "common/reference/big_real.h"

namespace hipcts::reference {
namespace {

using std::numbers::inv_sqrtpi;
using std::numbers::sqrt2;

// Exact, and far quicker than std::remainder.
double remainder_by_two(double x) { return x - 2 * std::rint(x / 2); }

// The r in [-1/2, 1/2] with sin(pi r) = sin(pi x). Every step is exact, and zeros have the sign
// that IEEE 754 gives sinPi.
double fold_for_sine(double x) {
  const double r = remainder_by_two(x);
  if (r == 0 || std::abs(r) == 1) return std::copysign(0.0, x);
  return std::abs(r) <= 0.5 ? r : std::copysign(1.0, r) - r;
}

// Likewise with sin(pi r) = cos(pi x).
BigReal fold_for_cosine(double x) { return BigReal(0.5) - std::abs(remainder_by_two(x)); }

// Newton's steps square the error, so one this small is the last that is needed.
template <typename Real>
bool has_converged(Real step, Real x) {
  return std::abs(step) <= 1e-9 * std::abs(x);
}

// The x with erf(x) = y, for |y| <= 1/2.
template <typename Real>
Real solve_erf(Real y) {
  Real x = y / (2 * inv_sqrtpi);
  for (Real step = x; !has_converged(step, x);) {
    step = (y - std::erf(x)) * std::exp(x * x) / (2 * inv_sqrtpi);
    x += step;
  }
  return x;
}

// The x with erfc(x) = q, for 0 < q < 1/2. log(erfc(x)) is concave and the start is above the
// root, so the steps never overshoot.
template <typename Real>
Real solve_erfc(Real q) {
  Real x = std::sqrt(-std::log(q));
  for (Real step = x; !has_converged(step, x);) {
    const Real tail = std::erfc(x);
    step = std::log(tail / q) * tail * std::exp(x * x) / (2 * inv_sqrtpi);
    x += step;
  }
  return x;
}

BigReal inverse_slope_of_erf(const BigReal& x) {
  return BigReal::of(mpfr_exp, x * x) * BigReal::of(mpfr_sqrt, BigReal::pi()) / 2;
}

// The C library finds a root, and one more step in MPFR makes it independent of that library.
long double polished_erf_root(double y) {
  const BigReal x = solve_erf<long double>(y);
  return (x + (y - BigReal::of(mpfr_erf, x)) * inverse_slope_of_erf(x)).nearest();
}

long double polished_erfc_root(double q) {
  const BigReal x = solve_erfc<long double>(q);
  return (x + (BigReal::of(mpfr_erfc, x) - q) * inverse_slope_of_erf(x)).nearest();
}

// Both inverses, from solvers for the middle and for the tail. Each subtraction is exact.
template <typename Real, Real (*Middle)(double), Real (*Tail)(double)>
struct Inverses {
  static Real erf(double y) {
    if (y == 0) return y;
    if (std::abs(y) <= 0.5) return Middle(y);
    return std::copysign(erfc(1 - std::abs(y)), y);
  }

  static Real erfc(double q) {
    if (q == 0) return HUGE_VAL;
    if (std::isnan(q) || q < 0 || q > 2) return NAN;
    if (q < 0.5) return Tail(q);
    return q <= 1.5 ? erf(1 - q) : -erfc(2 - q);
  }
};

using ExactInverses = Inverses<long double, polished_erf_root, polished_erfc_root>;
using EstimatedInverses = Inverses<double, solve_erf<double>, solve_erfc<double>>;

// The start of the asymptotic series of scaled_erfc(x) * sqrt(pi). The rest is below 60 / x^10.
template <typename Real>
Real scaled_erfc_series(const Real& x) {
  const Real t = 0.5 / (x * x);
  return (1 - t * (1 - 3 * t * (1 - 5 * t * (1 - 7 * t)))) / x;
}

// The power series, whose terms all have one sign. They shrink fourfold or more from k = |x| on.
template <typename Real>
Real bessel_i_series(int order, double x, int extra_terms) {
  const Real half = Real(x) / 2;
  Real term = order == 0 ? Real(1) : half;
  Real sum = term;
  const int terms = std::abs(x) < 0x1p-40 ? 1 : static_cast<int>(std::abs(x)) + extra_terms;
  for (int k = 1; k <= terms; ++k) {
    term = term * half * half / (k * (k + order));
    sum = sum + term;
  }
  return sum;
}

double overflowed_bessel_i(int order, double x) {
  return (order == 0 ? std::abs(x) : x) * HUGE_VAL;
}

}  // namespace

long double sin_pi(double x) {
  return BigReal::of(mpfr_sin, BigReal::pi() * fold_for_sine(x)).nearest();
}

long double cos_pi(double x) {
  return BigReal::of(mpfr_sin, BigReal::pi() * fold_for_cosine(x)).nearest();
}

double estimate_sin_pi(double x) {
  if (std::isfinite(x) && std::abs(x) >= 0x1p53) return std::copysign(0.0, x);
  return std::sin(std::numbers::pi * fold_for_sine(x));
}

double estimate_cos_pi(double x) {
  if (std::isfinite(x) && std::abs(x) >= 0x1p53) return 1;
  return std::sin(std::numbers::pi * (0.5 - std::abs(remainder_by_two(x))));
}

long double inverse_erf(double y) { return ExactInverses::erf(y); }
long double inverse_erfc(double q) { return ExactInverses::erfc(q); }
double estimate_inverse_erf(double y) { return EstimatedInverses::erf(y); }
double estimate_inverse_erfc(double q) { return EstimatedInverses::erfc(q); }

long double scaled_erfc(double x) {
  const BigReal big = x;
  if (x > 1000) return (scaled_erfc_series(big) / BigReal::of(mpfr_sqrt, BigReal::pi())).nearest();
  return (BigReal::of(mpfr_exp, big * big) * BigReal::of(mpfr_erfc, big)).nearest();
}

double estimate_scaled_erfc(double x) {
  return x > 26 ? scaled_erfc_series(x) * inv_sqrtpi : std::exp(x * x) * std::erfc(x);
}

long double normal_cdf(double x) {
  return (BigReal::of(mpfr_erfc, -x / BigReal::of(mpfr_sqrt, 2)) / 2).nearest();
}

long double inverse_normal_cdf(double p) {
  return (0 - BigReal::of(mpfr_sqrt, 2) * inverse_erfc(2 * p)).nearest();
}

double estimate_normal_cdf(double x) { return std::erfc(-x / sqrt2) / 2; }
double estimate_inverse_normal_cdf(double p) { return 0 - sqrt2 * estimate_inverse_erfc(2 * p); }

long double bessel_i(int order, double x) {
  if (std::isnan(x) || std::abs(x) > 800) return overflowed_bessel_i(order, x);
  return bessel_i_series<BigReal>(order, x, 36).nearest();
}

double estimate_bessel_i(int order, double x) {
  if (std::isnan(x) || std::abs(x) > 100) return overflowed_bessel_i(order, x);
  return bessel_i_series<double>(order, x, 10);
}

}  // namespace hipcts::reference
