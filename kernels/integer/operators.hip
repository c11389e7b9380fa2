#include "common/device/numeric_rows.h"

// The compound forms keep the narrow types narrow, so the compiler may pick narrow instructions.
#define OPERATOR(T, name, ...) DEVICE_FUNCTION(name "(" #T ")", T, (T x, T y), __VA_ARGS__)
#define WITH_CONSTANT(T, name, ...) DEVICE_FUNCTION(name "(" #T ")", T, (T x), __VA_ARGS__)
#define LESS(T, name) DEVICE_FUNCTION(name "(" #T ")", bool, (T x, T y), x < y)

EACH_INTEGER(OPERATOR, "Add", x += y);
EACH_INTEGER(OPERATOR, "Subtract", x -= y);
EACH_INTEGER(OPERATOR, "Multiply", x *= y);
EACH_INTEGER(OPERATOR, "Divide", x /= y);
EACH_INTEGER(OPERATOR, "Remainder", x %= y);
EACH_INTEGER(OPERATOR, "ShiftLeft", x <<= y);
EACH_INTEGER(OPERATOR, "ShiftRight", x >>= y);
EACH_INTEGER(OPERATOR, "CombineBits", x = (x & ~y) ^ (x >> 1 | y));
EACH_INTEGER(WITH_CONSTANT, "DivideBy7", x /= 7);
EACH_INTEGER(WITH_CONSTANT, "RemainderBy8", x %= 8);
EACH_INTEGER(LESS, "Compare");
