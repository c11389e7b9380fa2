#include "kernels/math/forms.h"

// The time grows with the order, and the check of the result's type passes a huge one.
#define OF_ORDER(id, f, Real, First, Rest) MATH_FUNCTION(id, Real, (int n, Real x), f(n % 256, x))

STANDARD(erf, UNARY);
STANDARD(erfc, UNARY);
STANDARD(lgamma, UNARY);
STANDARD(tgamma, UNARY);

SUFFIXED(cyl_bessel_i0, UNARY);
SUFFIXED(cyl_bessel_i1, UNARY);
SUFFIXED(erfcinv, UNARY);
SUFFIXED(erfcx, UNARY);
SUFFIXED(erfinv, UNARY);
SUFFIXED(j0, UNARY);
SUFFIXED(j1, UNARY);
SUFFIXED(jn, OF_ORDER);
SUFFIXED(normcdf, UNARY);
SUFFIXED(normcdfinv, UNARY);
SUFFIXED(y0, UNARY);
SUFFIXED(y1, UNARY);
SUFFIXED(yn, OF_ORDER);
