#include <hip/hip_runtime.h>
// It needs the runtime's header first.
#include <hip/hip_complex.h>

#include "common/device/function.h"

#define COMPLEX_FUNCTION(f, Result, parameters, ...) \
  DEVICE_FUNCTION(#f, Result, parameters, f(__VA_ARGS__))

#define COMPLEX_FUNCTIONS(Complex, Real, suffix)                            \
  COMPLEX_FUNCTION(make_##Complex, Complex, (Real x, Real y), x, y);        \
  COMPLEX_FUNCTION(hipCreal##suffix, Real, (Complex p), p);                 \
  COMPLEX_FUNCTION(hipCimag##suffix, Real, (Complex p), p);                 \
  COMPLEX_FUNCTION(hipConj##suffix, Complex, (Complex p), p);               \
  COMPLEX_FUNCTION(hipCabs##suffix, Real, (Complex p), p);                  \
  COMPLEX_FUNCTION(hipCsqabs##suffix, Real, (Complex p), p);                \
  COMPLEX_FUNCTION(hipCadd##suffix, Complex, (Complex p, Complex q), p, q); \
  COMPLEX_FUNCTION(hipCsub##suffix, Complex, (Complex p, Complex q), p, q); \
  COMPLEX_FUNCTION(hipCmul##suffix, Complex, (Complex p, Complex q), p, q); \
  COMPLEX_FUNCTION(hipCdiv##suffix, Complex, (Complex p, Complex q), p, q); \
  COMPLEX_FUNCTION(hipCfma##suffix, Complex, (Complex p, Complex q, Complex r), p, q, r)

COMPLEX_FUNCTIONS(hipFloatComplex, float, f);
COMPLEX_FUNCTIONS(hipDoubleComplex, double, );

COMPLEX_FUNCTION(make_hipComplex, hipComplex, (float x, float y), x, y);
COMPLEX_FUNCTION(hipComplexDoubleToFloat, hipFloatComplex, (hipDoubleComplex p), p);
COMPLEX_FUNCTION(hipComplexFloatToDouble, hipDoubleComplex, (hipFloatComplex p), p);

#if HIPCTS_AMD
#include <complex>

// These reach the compiler's own routines for complex numbers.
#define STANDARD_OPERATORS(Complex, Real)                                              \
  DEVICE_FUNCTION("std::complex<" #Real "> *", Complex, (Complex p, Complex q), p* q); \
  DEVICE_FUNCTION("std::complex<" #Real "> /", Complex, (Complex p, Complex q), p / q)

STANDARD_OPERATORS(std::complex<float>, float);
STANDARD_OPERATORS(std::complex<double>, double);
#endif
