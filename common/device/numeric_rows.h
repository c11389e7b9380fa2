#pragma once

#include "common/device/function.h"
#include "common/platform/numeric.h"

// Rows under the names that common/check/numeric_table.h looks for: "__hadd(__half)".
#define UNARY(Result, f, T) DEVICE_FUNCTION(#f "(" #T ")", Result, (T x), f(x))
#define BINARY(Result, f, T) DEVICE_FUNCTION(#f "(" #T ")", Result, (T x, T y), f(x, y))
#define TERNARY(Result, f, T) DEVICE_FUNCTION(#f "(" #T ")", Result, (T x, T y, T z), f(x, y, z))
#define CAST(To, From) DEVICE_FUNCTION(#To "(" #From ")", To, (From x), static_cast<To>(x))
#define CONSTANT(Result, ...) DEVICE_FUNCTION(#__VA_ARGS__, Result, (int), __VA_ARGS__)

#define ROUNDINGS(To, stem, From) \
  UNARY(To, stem##_rn, From);     \
  UNARY(To, stem##_rz, From);     \
  UNARY(To, stem##_rd, From);     \
  UNARY(To, stem##_ru, From)

#define LAYOUT(T)                   \
  CONSTANT(std::size_t, sizeof(T)); \
  CONSTANT(std::size_t, alignof(T))

// ROW(T, ...) for an integer type of each width and signedness.
#define EACH_INTEGER(ROW, ...)      \
  ROW(signed char, __VA_ARGS__);    \
  ROW(unsigned char, __VA_ARGS__);  \
  ROW(short, __VA_ARGS__);          \
  ROW(unsigned short, __VA_ARGS__); \
  ROW(int, __VA_ARGS__);            \
  ROW(unsigned, __VA_ARGS__);       \
  ROW(long long, __VA_ARGS__);      \
  ROW(unsigned long long, __VA_ARGS__)

// The same for each type that a class such as __half has a conversion operator for.
#define EACH_CONVERSION_TARGET(ROW, ...) \
  EACH_INTEGER(ROW, __VA_ARGS__);        \
  ROW(bool, __VA_ARGS__);                \
  ROW(char, __VA_ARGS__);                \
  ROW(long, __VA_ARGS__);                \
  ROW(unsigned long, __VA_ARGS__);       \
  ROW(float, __VA_ARGS__);               \
  ROW(double, __VA_ARGS__)
