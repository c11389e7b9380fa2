#include "kernels/math/forms.h"

#define OPERATOR(name, SHAPE, symbol)       \
  FLOAT_FORM(name "_float", symbol, SHAPE); \
  DOUBLE_FORM(name "_double", symbol, SHAPE)
#define INFIX(id, op, Real, First, Rest) MATH_FUNCTION(id, Real, (Real x, Real y), x op y)
#define COMPARISON(id, op, Real, First, Rest) MATH_FUNCTION(id, bool, (Real x, Real y), x op y)

OPERATOR("negate", UNARY, -);
OPERATOR("add", INFIX, +);
OPERATOR("subtract", INFIX, -);
OPERATOR("multiply", INFIX, *);
OPERATOR("divide", INFIX, /);
OPERATOR("equal", COMPARISON, ==);
OPERATOR("unequal", COMPARISON, !=);
OPERATOR("less", COMPARISON, <);
OPERATOR("less_or_equal", COMPARISON, <=);
OPERATOR("greater", COMPARISON, >);
OPERATOR("greater_or_equal", COMPARISON, >=);

FLOAT_ONLY(fdividef, BINARY);
FLOAT_ONLY(__saturatef, UNARY);

FLOAT_ONLY(__fadd_rn, BINARY);
FLOAT_ONLY(__fsub_rn, BINARY);
FLOAT_ONLY(__fmul_rn, BINARY);
FLOAT_ONLY(__fdiv_rn, BINARY);
FLOAT_ONLY(__fmaf_rn, TERNARY);
FLOAT_ONLY(__frcp_rn, UNARY);
FLOAT_ONLY(__fsqrt_rn, UNARY);
FLOAT_ONLY(__frsqrt_rn, UNARY);
DOUBLE_ONLY(__dadd_rn, BINARY);
DOUBLE_ONLY(__dsub_rn, BINARY);
DOUBLE_ONLY(__dmul_rn, BINARY);
DOUBLE_ONLY(__ddiv_rn, BINARY);
DOUBLE_ONLY(__fma_rn, TERNARY);
DOUBLE_ONLY(__drcp_rn, UNARY);
DOUBLE_ONLY(__dsqrt_rn, UNARY);

FLOAT_ONLY(__cosf, UNARY);
FLOAT_ONLY(__exp10f, UNARY);
FLOAT_ONLY(__expf, UNARY);
FLOAT_ONLY(__fdividef, BINARY);
FLOAT_ONLY(__log10f, UNARY);
FLOAT_ONLY(__log2f, UNARY);
FLOAT_ONLY(__logf, UNARY);
FLOAT_ONLY(__powf, BINARY);
FLOAT_ONLY(__sincosf, TWO_RESULTS);
FLOAT_ONLY(__sinf, UNARY);
FLOAT_ONLY(__tanf, UNARY);

DEVICE_FUNCTION("fminf(fmaxf(x, 2), 4)", float, (float x), fminf(fmaxf(x, 2), 4));
DEVICE_FUNCTION("float x * y + z", float, (float x, float y, float z), x* y + z);
DEVICE_FUNCTION("double x * y + z", double, (double x, double y, double z), x* y + z);
DEVICE_FUNCTION("__fadd_rn(__fmul_rn(x, y), z)", float, (float x, float y, float z),
                __fadd_rn(__fmul_rn(x, y), z));
DEVICE_FUNCTION("__dadd_rn(__dmul_rn(x, y), z)", double, (double x, double y, double z),
                __dadd_rn(__dmul_rn(x, y), z));

#define EXTREMES_OF(A, B, Result, names)                      \
  MATH_FUNCTION("min_" names, Result, (A a, B b), min(a, b)); \
  MATH_FUNCTION("max_" names, Result, (A a, B b), max(a, b))
#define EXTREMES(Signed, signed_name, unsigned_name)                                               \
  EXTREMES_OF(Signed, Signed, Signed, signed_name "_" signed_name);                                \
  EXTREMES_OF(unsigned Signed, unsigned Signed, unsigned Signed, unsigned_name "_" unsigned_name); \
  EXTREMES_OF(Signed, unsigned Signed, unsigned Signed, signed_name "_" unsigned_name);            \
  EXTREMES_OF(unsigned Signed, Signed, unsigned Signed, unsigned_name "_" signed_name)

EXTREMES(int, "int", "unsigned");
EXTREMES(long, "long", "ulong");
EXTREMES(long long, "longlong", "ulonglong");

MATH_FUNCTION("abs_int", int, (int x), abs(x));
MATH_FUNCTION("abs_long", long, (long x), abs(x));
MATH_FUNCTION("abs_longlong", long long, (long long x), abs(x));
MATH_FUNCTION("labs_long", long, (long x), labs(x));
MATH_FUNCTION("llabs_longlong", long long, (long long x), llabs(x));

struct Tag {
  char text[16];
};
DEVICE_FUNCTION("nanf", float, (Tag tag), nanf(tag.text));
DEVICE_FUNCTION("nan", double, (Tag tag), nan(tag.text));

#if HIPCTS_AMD
// The tests pass floats that a _Float16 holds exactly.
DEVICE_FUNCTION("fma of _Float16", float, (float x, float y, float z),
                float{fma(_Float16(x), _Float16(y), _Float16(z))});
DEVICE_FUNCTION("pow of _Float16", float, (float x, int n), float{pow(_Float16(x), n)});
#endif
