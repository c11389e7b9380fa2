#include "kernels/math/forms.h"

#define QUATERNARY(id, f, Real, First, Rest) \
  MATH_FUNCTION(id, Real, (Real x, Real y, Real z, Real w), f(x, y, z, w))
// The check of the result's type passes a count that is too large.
#define OF_ARRAY(id, f, Real, First, Rest)                           \
  MATH_FUNCTION(id, Real, (int count, Real x, Real y, Real z), [=] { \
    const Real coordinates[] = {x, y, z};                            \
    return f(count % 4, coordinates);                                \
  }())

STANDARD(acos, UNARY);
STANDARD(acosh, UNARY);
STANDARD(asin, UNARY);
STANDARD(asinh, UNARY);
STANDARD(atan, UNARY);
STANDARD(atan2, BINARY);
STANDARD(atanh, UNARY);
STANDARD(cbrt, UNARY);
STANDARD(cos, UNARY);
STANDARD(cosh, UNARY);
STANDARD(exp, UNARY);
STANDARD(exp2, UNARY);
STANDARD(expm1, UNARY);
STANDARD(hypot, BINARY);
STANDARD(log, UNARY);
STANDARD(log10, UNARY);
STANDARD(log1p, UNARY);
STANDARD(log2, UNARY);
STANDARD(pow, BINARY);
STANDARD(sin, UNARY);
STANDARD(sinh, UNARY);
STANDARD(sqrt, UNARY);
STANDARD(tan, UNARY);
STANDARD(tanh, UNARY);

SUFFIXED(cospi, UNARY);
SUFFIXED(exp10, UNARY);
SUFFIXED(norm, OF_ARRAY);
SUFFIXED(norm3d, TERNARY);
SUFFIXED(norm4d, QUATERNARY);
SUFFIXED(rcbrt, UNARY);
SUFFIXED(rhypot, BINARY);
SUFFIXED(rnorm, OF_ARRAY);
SUFFIXED(rnorm3d, TERNARY);
SUFFIXED(rnorm4d, QUATERNARY);
SUFFIXED(rsqrt, UNARY);
SUFFIXED(sincos, TWO_RESULTS);
SUFFIXED(sincospi, TWO_RESULTS);
SUFFIXED(sinpi, UNARY);

WITH_INT("pow_float_int", std::pow, double, float, float);
WITH_INT("pow_double_int", std::pow, double, double, double);

#if HIPCTS_AMD
SUFFIXED(powi, WITH_INT);
#endif
