#pragma once

#include <cmath>

#include "common/device/function.h"

// A row such as STANDARD(sin, UNARY) makes each form of a function available to tests/math/, under
// the names that forms_of() gives them there.
#define MATH_FUNCTION(id, ...) DEVICE_FUNCTION("math " id, __VA_ARGS__)

#define FLOAT_FORM(id, f, SHAPE) SHAPE(id, f, float, float, float)
#define DOUBLE_FORM(id, f, SHAPE) SHAPE(id, f, double, double, double)
// C++ promotes every argument to double if one of them is an integer.
#define INTEGER_FORM(id, f, SHAPE) SHAPE(id, f, double, int, float)

#define FLOAT_ONLY(name, SHAPE) FLOAT_FORM(#name, name, SHAPE)
#define DOUBLE_ONLY(name, SHAPE) DOUBLE_FORM(#name, name, SHAPE)

// The three directed roundings of one operation.
#define DIRECTED(ONLY, stem, SHAPE) \
  ONLY(stem##_rd, SHAPE);           \
  ONLY(stem##_ru, SHAPE);           \
  ONLY(stem##_rz, SHAPE)

// sinpif and sinpi.
#define SUFFIXED(name, SHAPE)            \
  FLOAT_FORM(#name "f", name##f, SHAPE); \
  DOUBLE_FORM(#name, name, SHAPE)

// One name for both types.
#define OVERLOADED(name, SHAPE)            \
  FLOAT_FORM(#name "_float", name, SHAPE); \
  DOUBLE_FORM(#name "_double", name, SHAPE)

#define CMATH_OVERLOADS(name, SHAPE)          \
  FLOAT_FORM(#name "_std", std::name, SHAPE); \
  INTEGER_FORM(#name "_int", name, SHAPE)

// What <cmath> has of sin: sinf, sin, and the overloads.
#define STANDARD(name, SHAPE) \
  SUFFIXED(name, SHAPE);      \
  CMATH_OVERLOADS(name, SHAPE)

// What <cmath> has of isnan: overloads only.
#define CLASSIFYING(name, SHAPE) \
  OVERLOADED(name, SHAPE);       \
  CMATH_OVERLOADS(name, SHAPE)

// Shapes. Real is the type of a real result, and First and Rest those of real arguments.
#define UNARY(id, f, Real, First, Rest) MATH_FUNCTION(id, Real, (First x), f(x))
#define BINARY(id, f, Real, First, Rest) MATH_FUNCTION(id, Real, (First x, Rest y), f(x, y))
#define TERNARY(id, f, Real, First, Rest) \
  MATH_FUNCTION(id, Real, (First x, Rest y, Rest z), f(x, y, z))
#define WITH_INT(id, f, Real, First, Rest) MATH_FUNCTION(id, Real, (First x, int n), f(x, n))

#define TWO_RESULTS(id, f, Real, First, Rest)     \
  MATH_FUNCTION(id "_sin", Real, (First x), [=] { \
    Real sine = 99, cosine = 99;                  \
    f(x, &sine, &cosine);                         \
    return sine;                                  \
  }());                                           \
  MATH_FUNCTION(id "_cos", Real, (First x), [=] { \
    Real sine = 99, cosine = 99;                  \
    f(x, &sine, &cosine);                         \
    return cosine;                                \
  }())
