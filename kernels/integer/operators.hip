#include "common/device/numeric_rows.h"

namespace {

template <typename T>
__device__ T value_of_lane(T value, int lane) {
  using hipcts::kernels::word_of_lane;
  const auto bits = static_cast<unsigned long long>(value);
  const unsigned long long high = sizeof(T) > 4 ? word_of_lane(bits >> 32, lane) : 0;
  return static_cast<T>(high << 32 | word_of_lane(bits, lane));
}

// Each lane's operands in turn, as values that the compiler knows the whole wave to share.
template <typename T, typename Function>
__device__ auto uniformly(T x, T y, Function function) {
  decltype(function(x, y)) result{};
#pragma unroll 1
  for (int lane = 0; lane < warpSize; ++lane) {
    const T shared_x = value_of_lane(x, lane);
    const T shared_y = value_of_lane(y, lane);
    if (lane == static_cast<int>(threadIdx.x % warpSize)) result = function(shared_x, shared_y);
  }
  return result;
}

}  // namespace

#define PER_LANE(T, Result, name, ...) \
  DEVICE_FUNCTION(name "(" #T ")", Result, (T x, T y), __VA_ARGS__)
#define UNIFORM(T, Result, name, ...)                            \
  DEVICE_FUNCTION("Uniform" name "(" #T ")", Result, (T a, T b), \
                  uniformly(a, b, [](T x, T y) { return __VA_ARGS__; }))

// Scalar instructions have 32 or 64 bits.
#define EACH_WIDE_INTEGER(ROW, ...) \
  ROW(int, __VA_ARGS__);            \
  ROW(unsigned, __VA_ARGS__);       \
  ROW(long long, __VA_ARGS__);      \
  ROW(unsigned long long, __VA_ARGS__)

#define GIVING_ITS_TYPE(T, ROW, ...) ROW(T, T, __VA_ARGS__)
#define OF_ONE_VALUE(T, name, ...) DEVICE_FUNCTION(name "(" #T ")", T, (T x), __VA_ARGS__)
#define UNIFORM_OF_ONE_VALUE(T, name, ...)             \
  DEVICE_FUNCTION("Uniform" name "(" #T ")", T, (T a), \
                  uniformly(a, a, [](T x, T) { return __VA_ARGS__; }))

#define OPERATOR(...)                                   \
  EACH_INTEGER(GIVING_ITS_TYPE, PER_LANE, __VA_ARGS__); \
  EACH_WIDE_INTEGER(GIVING_ITS_TYPE, UNIFORM, __VA_ARGS__)
#define WITH_CONSTANT(...)                 \
  EACH_INTEGER(OF_ONE_VALUE, __VA_ARGS__); \
  EACH_WIDE_INTEGER(UNIFORM_OF_ONE_VALUE, __VA_ARGS__)
#define COMPARISON(...)                      \
  EACH_INTEGER(PER_LANE, bool, __VA_ARGS__); \
  EACH_WIDE_INTEGER(UNIFORM, bool, __VA_ARGS__)

// The compound forms keep the narrow types narrow, so the compiler may pick narrow instructions.
OPERATOR("Add", x += y);
OPERATOR("Subtract", x -= y);
OPERATOR("Multiply", x *= y);
OPERATOR("Divide", x /= y);
OPERATOR("Remainder", x %= y);
OPERATOR("ShiftLeft", x <<= y);
OPERATOR("ShiftRight", x >>= y);
OPERATOR("CombineBits", x = (x & ~y) ^ (x >> 1 | y));
OPERATOR("AndNot", x &= ~y);
OPERATOR("OrNot", x |= ~y);
OPERATOR("XorNot", x ^= ~y);
OPERATOR("Least", x = x < y ? x : y);
OPERATOR("Greatest", x = x > y ? x : y);
OPERATOR("MultiplyAddBytes",
         x = static_cast<signed char>(x) * static_cast<signed char>(y) + (y >> 8));
WITH_CONSTANT("DivideBy7", x /= 7);
WITH_CONSTANT("RemainderBy8", x %= 8);
WITH_CONSTANT("Add1000", x += 1000);
WITH_CONSTANT("MultiplyBy1000", x *= 1000);
WITH_CONSTANT("SubtractFrom1000", x = 1000 - x);
WITH_CONSTANT("TrailingZeros", x = x == 0 ? 0 : __ffsll(static_cast<long long>(x)) - 1);
COMPARISON("Compare", x < y);
COMPARISON("Greater", x > y);
COMPARISON("AtMost", x <= y);
COMPARISON("AtLeast", x >= y);
COMPARISON("Equal", x == y);
COMPARISON("Unequal", x != y);
