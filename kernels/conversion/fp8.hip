#include "common/platform/numeric.h"

#if HIPCTS_HAS_FP8
#include <hip/hip_fp8.h>

#include "common/device/numeric_rows.h"

// The host's pass sees all four formats and registers a kernel for each, so a device that lacks a
// format must still have its kernels. Tests ask first, and do not launch them.
DEVICE_FUNCTION("has OCP", int, (int), HIP_FP8_TYPE_OCP);
DEVICE_FUNCTION("has FNUZ", int, (int), HIP_FP8_TYPE_FNUZ);

#pragma clang diagnostic ignored "-Wunused-parameter"
template <typename Result>
[[noreturn]] static __device__ Result unsupported() {
  __builtin_trap();
}

#if HIP_FP8_TYPE_OCP
#define OCP(name, Result, parameters, ...) DEVICE_FUNCTION(name, Result, parameters, __VA_ARGS__)
#else
#define OCP(name, Result, parameters, ...) \
  DEVICE_FUNCTION(name, Result, parameters, unsupported<Result>())
#endif
#if HIP_FP8_TYPE_FNUZ
#define FNUZ(name, Result, parameters, ...) DEVICE_FUNCTION(name, Result, parameters, __VA_ARGS__)
#else
#define FNUZ(name, Result, parameters, ...) \
  DEVICE_FUNCTION(name, Result, parameters, unsupported<Result>())
#endif

#define CONSTRUCT(From, ROW, T) ROW(#T "(" #From ")", T, (From x), T(x))
#define CONSTRUCT_FROM_TWO(From, ROW, T)       \
  ROW(#T "(" #From ")", T, (From x), T(x, x)); \
  ROW(#T "(" #From ", " #From ")", T, (From x, From y), T(x, y))
#define CONVERT(To, ROW, T) ROW(#To "(" #T ")", To, (T x), x.operator To())

#define SINGLE(ROW, T)                     \
  LAYOUT(T);                               \
  CONSTRUCT(short, ROW, T);                \
  CONSTRUCT(unsigned short, ROW, T);       \
  CONSTRUCT(int, ROW, T);                  \
  CONSTRUCT(unsigned, ROW, T);             \
  CONSTRUCT(long, ROW, T);                 \
  CONSTRUCT(unsigned long, ROW, T);        \
  CONSTRUCT(float, ROW, T);                \
  CONSTRUCT(double, ROW, T);               \
  CONSTRUCT(__half, ROW, T);               \
  CONSTRUCT(__hip_bfloat16, ROW, T);       \
  EACH_CONVERSION_TARGET(CONVERT, ROW, T); \
  CONVERT(__half, ROW, T);                 \
  CONVERT(__hip_bfloat16, ROW, T)

#define PAIR(ROW, T)                  \
  LAYOUT(T);                          \
  CONSTRUCT(float2, ROW, T);          \
  CONSTRUCT(double2, ROW, T);         \
  CONSTRUCT(__half2, ROW, T);         \
  CONSTRUCT(__hip_bfloat162, ROW, T); \
  CONVERT(float2, ROW, T);            \
  CONVERT(__half2, ROW, T)

#define QUAD(ROW, T)                           \
  LAYOUT(T);                                   \
  CONSTRUCT(float4, ROW, T);                   \
  CONSTRUCT(double4, ROW, T);                  \
  CONSTRUCT_FROM_TWO(__half2, ROW, T);         \
  CONSTRUCT_FROM_TWO(__hip_bfloat162, ROW, T); \
  CONVERT(float4, ROW, T)

#define NARROW(ROW, kind, To, f, From)                                       \
  ROW(#f "(" #kind ", __HIP_NOSAT)", To, (From x), f(x, __HIP_NOSAT, kind)); \
  ROW(#f "(" #kind ", __HIP_SATFINITE)", To, (From x), f(x, __HIP_SATFINITE, kind))
#define WIDEN(ROW, kind, To, f, From) ROW(#f "(" #kind ")", To, (From x), f(x, kind))

#define FORMAT(ROW, suffix, kind)                                                                 \
  SINGLE(ROW, __hip_fp8_##suffix);                                                                \
  PAIR(ROW, __hip_fp8x2_##suffix);                                                                \
  QUAD(ROW, __hip_fp8x4_##suffix);                                                                \
  NARROW(ROW, kind, __hip_fp8_storage_t, __hip_cvt_float_to_fp8, float);                          \
  NARROW(ROW, kind, __hip_fp8_storage_t, __hip_cvt_double_to_fp8, double);                        \
  NARROW(ROW, kind, __hip_fp8_storage_t, __hip_cvt_halfraw_to_fp8, __half_raw);                   \
  NARROW(ROW, kind, __hip_fp8_storage_t, __hip_cvt_bfloat16raw_to_fp8, __hip_bfloat16_raw);       \
  NARROW(ROW, kind, __hip_fp8x2_storage_t, __hip_cvt_float2_to_fp8x2, float2);                    \
  NARROW(ROW, kind, __hip_fp8x2_storage_t, __hip_cvt_double2_to_fp8x2, double2);                  \
  NARROW(ROW, kind, __hip_fp8x2_storage_t, __hip_cvt_halfraw2_to_fp8x2, __half2_raw);             \
  NARROW(ROW, kind, __hip_fp8x2_storage_t, __hip_cvt_bfloat16raw2_to_fp8x2, __hip_bfloat162_raw); \
  WIDEN(ROW, kind, __half_raw, __hip_cvt_fp8_to_halfraw, __hip_fp8_storage_t);                    \
  WIDEN(ROW, kind, __half2_raw, __hip_cvt_fp8x2_to_halfraw2, __hip_fp8x2_storage_t)

FORMAT(OCP, e4m3, __HIP_E4M3);
FORMAT(OCP, e5m2, __HIP_E5M2);
FORMAT(FNUZ, e4m3_fnuz, __HIP_E4M3_FNUZ);
FORMAT(FNUZ, e5m2_fnuz, __HIP_E5M2_FNUZ);
#endif
