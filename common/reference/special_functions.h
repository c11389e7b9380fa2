#pragma once

// Functions that MPFR 4.1 lacks, built from those that it has. Each is good to about 2^-63, and has
// an estimate that works in double and is good to about 2^-40 for arguments that a float holds.
namespace hipcts::reference {

long double sin_pi(double x);
long double cos_pi(double x);
double estimate_sin_pi(double x);
double estimate_cos_pi(double x);

long double inverse_erf(double y);
long double inverse_erfc(double q);
double estimate_inverse_erf(double y);
double estimate_inverse_erfc(double q);

// exp(x * x) * erfc(x)
long double scaled_erfc(double x);
double estimate_scaled_erfc(double x);

long double normal_cdf(double x);
long double inverse_normal_cdf(double p);
double estimate_normal_cdf(double x);
double estimate_inverse_normal_cdf(double p);

// The modified Bessel function of the first kind, of order 0 or 1.
long double bessel_i(int order, double x);
double estimate_bessel_i(int order, double x);

}  // namespace hipcts::reference
