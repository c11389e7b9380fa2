#pragma once

#include "kernels/microscaling/conversion.h"

// The members that the classes of hip_fp4.h and of hip_fp6.h share.
#define CONSTRUCTOR(T, From) CONVERSION(#T "(" #From ")", T, From, T(x))
#define CONSTRUCTOR_OF_TWO(T, From) \
  CONVERSION(#T "(" #From ", " #From ")", T, hipcts::kernels::Halves<From>, T(x.first, x.second))

#define SINGLE(T)                     \
  CONSTRUCTOR(T, short);              \
  CONSTRUCTOR(T, unsigned short);     \
  CONSTRUCTOR(T, int);                \
  CONSTRUCTOR(T, unsigned);           \
  CONSTRUCTOR(T, long);               \
  CONSTRUCTOR(T, unsigned long);      \
  CONSTRUCTOR(T, long long);          \
  CONSTRUCTOR(T, unsigned long long); \
  CONSTRUCTOR(T, float);              \
  CONSTRUCTOR(T, double);             \
  CONSTRUCTOR(T, __half);             \
  CONSTRUCTOR(T, __hip_bfloat16);     \
  OPERATOR(float, T);                 \
  OPERATOR(double, T);                \
  OPERATOR(__half_raw, T);            \
  OPERATOR(__hip_bfloat16_raw, T)

#define PAIR(T)                    \
  CONSTRUCTOR(T, float2);          \
  CONSTRUCTOR(T, double2);         \
  CONSTRUCTOR(T, __half2);         \
  CONSTRUCTOR(T, __hip_bfloat162); \
  OPERATOR(float2, T);             \
  OPERATOR(double2, T);            \
  OPERATOR(__half2_raw, T);        \
  OPERATOR(__hip_bfloat162_raw, T)

#define QUAD(T)                           \
  CONSTRUCTOR(T, float4);                 \
  CONSTRUCTOR(T, double4);                \
  CONSTRUCTOR_OF_TWO(T, __half2);         \
  CONSTRUCTOR_OF_TWO(T, __hip_bfloat162); \
  OPERATOR(float4, T);                    \
  OPERATOR(double4, T)
