#include "kernels/math/forms.h"

#define TO_INT(id, f, Real, First, Rest) UNARY(id, f, int, First, Rest)
#define TO_LONG(id, f, Real, First, Rest) UNARY(id, f, long long, First, Rest)
#define TO_BOOL(id, f, Real, First, Rest) UNARY(id, f, bool, First, Rest)
#define RELATION(id, f, Real, First, Rest) BINARY(id, f, bool, First, Rest)
#define WITH_LONG(id, f, Real, First, Rest) MATH_FUNCTION(id, Real, (First x, long n), f(x, n))

// A function that returns one result, and stores an Out through its last argument. `kept` is the
// part of that which is promised.
#define STORING(id, part, f, Real, Out, kept, parameters, ...) \
  MATH_FUNCTION(id, Real, parameters, [=] {                    \
    Out out = 99;                                              \
    return f(__VA_ARGS__, &out);                               \
  }());                                                        \
  MATH_FUNCTION(id part, Out, parameters, [=] {                \
    Out out = 99;                                              \
    static_cast<void>(f(__VA_ARGS__, &out));                   \
    return kept;                                               \
  }())
#define FREXP(id, f, Real, First, Rest) STORING(id, "_exponent", f, Real, int, out, (First x), x)
#define MODF(id, f, Real, First, Rest) STORING(id, "_whole", f, Real, Real, out, (First x), x)
#define REMQUO(id, f, Real, First, Rest) \
  STORING(id, "_quotient", f, Real, int, out % 8, (First x, Rest y), x, y)

STANDARD(ceil, UNARY);
STANDARD(copysign, BINARY);
STANDARD(fabs, UNARY);
STANDARD(fdim, BINARY);
STANDARD(floor, UNARY);
STANDARD(fma, TERNARY);
STANDARD(fmax, BINARY);
STANDARD(fmin, BINARY);
STANDARD(fmod, BINARY);
STANDARD(frexp, FREXP);
STANDARD(ilogb, TO_INT);
STANDARD(ldexp, WITH_INT);
STANDARD(llrint, TO_LONG);
STANDARD(llround, TO_LONG);
STANDARD(logb, UNARY);
STANDARD(lrint, TO_LONG);
STANDARD(lround, TO_LONG);
STANDARD(modf, MODF);
STANDARD(nearbyint, UNARY);
STANDARD(nextafter, BINARY);
STANDARD(remainder, BINARY);
SUFFIXED(remquo, REMQUO);
FLOAT_FORM("remquo_std", std::remquo, REMQUO);
STANDARD(rint, UNARY);
STANDARD(round, UNARY);
STANDARD(scalbln, WITH_LONG);
STANDARD(scalbn, WITH_INT);
STANDARD(trunc, UNARY);

OVERLOADED(abs, UNARY);
OVERLOADED(max, BINARY);
OVERLOADED(min, BINARY);
BINARY("max_float_double", max, double, float, double);
BINARY("max_double_float", max, double, double, float);
BINARY("min_float_double", min, double, float, double);
BINARY("min_double_float", min, double, double, float);

CLASSIFYING(isfinite, TO_BOOL);
CLASSIFYING(isinf, TO_BOOL);
CLASSIFYING(isnan, TO_BOOL);
CLASSIFYING(signbit, TO_BOOL);

#if HIPCTS_AMD
INTEGER_FORM("remquo_int", remquo, REMQUO);

CLASSIFYING(fpclassify, TO_INT);
CLASSIFYING(isgreater, RELATION);
CLASSIFYING(isgreaterequal, RELATION);
CLASSIFYING(isless, RELATION);
CLASSIFYING(islessequal, RELATION);
CLASSIFYING(islessgreater, RELATION);
CLASSIFYING(isnormal, TO_BOOL);
CLASSIFYING(isunordered, RELATION);

// CUDA has these too, as internals that return int.
SUFFIXED(__finite, TO_BOOL);
SUFFIXED(__isinf, TO_BOOL);
SUFFIXED(__isnan, TO_BOOL);
SUFFIXED(__signbit, TO_BOOL);
#endif
