#pragma once

#include "common/device/numeric_rows.h"

// The rows that half and bfloat16 share, for tests/half/shared_tables.h. T is a type, and T2 its
// pair.
namespace hipcts::kernels {

// What an operator that changes its operand returns, and what it leaves in the operand.
template <typename T>
struct Effect {
  T returned;
  T stored;
};

template <typename T, typename From>
__device__ T assigned(From value) {
  T target{};
  target = value;
  return target;
}

}  // namespace hipcts::kernels

#define ARITHMETIC(T, T2)   \
  BINARY(T, __hadd, T);     \
  BINARY(T, __hsub, T);     \
  BINARY(T, __hmul, T);     \
  BINARY(T, __hdiv, T);     \
  TERNARY(T, __hfma, T);    \
  UNARY(T, __hneg, T);      \
  UNARY(T, __habs, T);      \
  BINARY(T2, __hadd2, T2);  \
  BINARY(T2, __hsub2, T2);  \
  BINARY(T2, __hmul2, T2);  \
  BINARY(T2, __h2div, T2);  \
  TERNARY(T2, __hfma2, T2); \
  UNARY(T2, __hneg2, T2);   \
  UNARY(T2, __habs2, T2)

#define EACH_RELATION(ROW, ...) \
  ROW(eq, __VA_ARGS__);         \
  ROW(ne, __VA_ARGS__);         \
  ROW(lt, __VA_ARGS__);         \
  ROW(le, __VA_ARGS__);         \
  ROW(gt, __VA_ARGS__);         \
  ROW(ge, __VA_ARGS__)

#define RELATION(relation, T, T2)      \
  BINARY(bool, __h##relation, T);      \
  BINARY(bool, __h##relation##u, T);   \
  BINARY(T2, __h##relation##2, T2);    \
  BINARY(bool, __hb##relation##2, T2); \
  BINARY(bool, __hb##relation##u2, T2)

// __hisinf is a bool in one of HIP's headers, and an int in the other and in CUDA.
#define COMPARISONS(T, T2)                                           \
  EACH_RELATION(RELATION, T, T2);                                    \
  DEVICE_FUNCTION("__hisinf(" #T ")", int, (T x), int{__hisinf(x)}); \
  UNARY(bool, __hisnan, T);                                          \
  UNARY(T2, __hisnan2, T2)

#define MATH_FUNCTION(name, T, T2) \
  UNARY(T, h##name, T);            \
  UNARY(T2, h2##name, T2)

// All but the reciprocal, which not every release can link for half.
#define MATH_FUNCTIONS(T, T2)  \
  MATH_FUNCTION(ceil, T, T2);  \
  MATH_FUNCTION(floor, T, T2); \
  MATH_FUNCTION(rint, T, T2);  \
  MATH_FUNCTION(trunc, T, T2); \
  MATH_FUNCTION(sqrt, T, T2);  \
  MATH_FUNCTION(rsqrt, T, T2); \
  MATH_FUNCTION(sin, T, T2);   \
  MATH_FUNCTION(cos, T, T2);   \
  MATH_FUNCTION(exp, T, T2);   \
  MATH_FUNCTION(exp2, T, T2);  \
  MATH_FUNCTION(exp10, T, T2); \
  MATH_FUNCTION(log, T, T2);   \
  MATH_FUNCTION(log2, T, T2);  \
  MATH_FUNCTION(log10, T, T2)

// `word` is the type's name within the names of functions.
#define LANE_MOVES(word, T, T2)                                            \
  UNARY(T, __low2##word, T2);                                              \
  UNARY(T, __high2##word, T2);                                             \
  UNARY(T2, __low2##word##2, T2);                                          \
  UNARY(T2, __high2##word##2, T2);                                         \
  UNARY(T2, __lowhigh2highlow, T2);                                        \
  BINARY(T2, __lows2##word##2, T2);                                        \
  BINARY(T2, __highs2##word##2, T2);                                       \
  BINARY(T2, __halves2##word##2, T);                                       \
  UNARY(T2, __##word##2##word##2, T);                                      \
  UNARY(short, __##word##_as_short, T);                                    \
  UNARY(unsigned short, __##word##_as_ushort, T);                          \
  UNARY(T, __short_as_##word, short);                                      \
  UNARY(T, __ushort_as_##word, unsigned short);                            \
  DEVICE_FUNCTION(#T2 "(" #T ", " #T ")", T2, (T x, T y), T2{x, y});       \
  DEVICE_FUNCTION(#T2 ".x", T, (T2 pair), pair.x);                         \
  DEVICE_FUNCTION(#T2 ".y", T, (T2 pair), pair.y);                         \
  DEVICE_FUNCTION(#T2 ".x = " #T, T2, (T2 pair, T x), (pair.x = x, pair)); \
  DEVICE_FUNCTION(#T2 ".y = " #T, T2, (T2 pair, T y), (pair.y = y, pair)); \
  LAYOUT(T);                                                               \
  LAYOUT(T2)

#define FLOAT_CONVERSIONS(word, T, T2)      \
  UNARY(T, __float2##word, float);          \
  UNARY(float, __##word##2float, T);        \
  UNARY(T2, __float22##word##2_rn, float2); \
  UNARY(float2, __##word##22float2, T2);    \
  UNARY(float, __low2float, T2);            \
  UNARY(float, __high2float, T2)

#define PREFIX(T, op) DEVICE_FUNCTION(#op #T, T, (T x), op x)
#define INFIX(Result, T, op) DEVICE_FUNCTION(#T " " #op " " #T, Result, (T x, T y), x op y)
#define CHANGING(name, T, parameters, expression)               \
  DEVICE_FUNCTION(name, hipcts::kernels::Effect<T>, parameters, \
                  hipcts::kernels::Effect<T>{expression, x})
#define COMPOUND(T, op) CHANGING(#T " " #op " " #T, T, (T x, T y), x op y)
#define STEPS(T, op)                \
  CHANGING(#op #T, T, (T x), op x); \
  CHANGING(#T #op, T, (T x), x op)

#define OPERATORS(T)  \
  PREFIX(T, +);       \
  PREFIX(T, -);       \
  INFIX(T, T, +);     \
  INFIX(T, T, -);     \
  INFIX(T, T, *);     \
  INFIX(T, T, /);     \
  INFIX(bool, T, ==); \
  INFIX(bool, T, !=); \
  INFIX(bool, T, <);  \
  INFIX(bool, T, <=); \
  INFIX(bool, T, >);  \
  INFIX(bool, T, >=); \
  COMPOUND(T, +=);    \
  COMPOUND(T, -=);    \
  COMPOUND(T, *=);    \
  COMPOUND(T, /=);    \
  STEPS(T, ++);       \
  STEPS(T, --)

#define ASSIGN(T, From) \
  DEVICE_FUNCTION(#T " = " #From, T, (From x), hipcts::kernels::assigned<T>(x))
#define CONSTRUCT_AND_ASSIGN(From, T) \
  CAST(T, From);                      \
  ASSIGN(T, From)

// What the class of each type takes and gives.
#define CLASS_CONVERSIONS(T)               \
  CONSTRUCT_AND_ASSIGN(short, T);          \
  CONSTRUCT_AND_ASSIGN(unsigned short, T); \
  CONSTRUCT_AND_ASSIGN(int, T);            \
  CONSTRUCT_AND_ASSIGN(unsigned, T);       \
  CONSTRUCT_AND_ASSIGN(float, T);          \
  CONSTRUCT_AND_ASSIGN(double, T);         \
  EACH_CONVERSION_TARGET(CAST, T)

#define RAW_CONVERSIONS(T)          \
  CONSTRUCT_AND_ASSIGN(T##_raw, T); \
  DEVICE_FUNCTION(#T "_raw(" #T ")", T##_raw, (T x), x.operator T##_raw())

// A member that is no unsigned short still compiles, so that the check of its type can say so.
#define RAW_MEMBER(Raw, member)                                          \
  DEVICE_FUNCTION(#Raw "." #member, unsigned short, (Raw raw),           \
                  __builtin_bit_cast(unsigned short, raw.member));       \
  DEVICE_FUNCTION(#Raw "." #member " is an unsigned short", bool, (int), \
                  std::is_same<decltype(Raw::member), unsigned short>::value)

#define RAW_TYPES(T, T2)   \
  RAW_CONVERSIONS(T);      \
  RAW_CONVERSIONS(T2);     \
  RAW_MEMBER(T##_raw, x);  \
  RAW_MEMBER(T2##_raw, x); \
  RAW_MEMBER(T2##_raw, y)

#define NAMED_CONSTANT(T, stem, tag) \
  DEVICE_FUNCTION("HIPRT_" #stem "_" #tag, T, (int), HIPRT_##stem##_##tag)
#define CONSTANTS(T, tag)             \
  NAMED_CONSTANT(T, ZERO, tag);       \
  NAMED_CONSTANT(T, NEG_ZERO, tag);   \
  NAMED_CONSTANT(T, ONE, tag);        \
  NAMED_CONSTANT(T, MIN_DENORM, tag); \
  NAMED_CONSTANT(T, MAX_NORMAL, tag); \
  NAMED_CONSTANT(T, INF, tag);        \
  NAMED_CONSTANT(T, NAN, tag)
