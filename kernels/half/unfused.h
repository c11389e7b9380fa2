#pragma once

#include "common/device/numeric_rows.h"
#include "kernels/half/platform.h"

#define IN_MULTIPLY_ADD(T, f, op, ...) \
  DEVICE_FUNCTION(#f "(" #T ") in x * y " #op " z", T, (T x, T y, T z), __VA_ARGS__)

// In each x * y + z, the other function is one that may be fused.
#define UNFUSED(T, add, sub, mul)                          \
  BINARY(T, add##_rn, T);                                  \
  BINARY(T, sub##_rn, T);                                  \
  BINARY(T, mul##_rn, T);                                  \
  IN_MULTIPLY_ADD(T, add##_rn, +, add##_rn(mul(x, y), z)); \
  IN_MULTIPLY_ADD(T, sub##_rn, -, sub##_rn(mul(x, y), z)); \
  IN_MULTIPLY_ADD(T, mul##_rn, +, add(mul##_rn(x, y), z))
