#include "kernels/microscaling/conversion.h"

#if HIPCTS_HAS_MICROSCALING
#include <hip/hip_ext_ocp.h>

using hipcts::kernels::Halves;

#define FP4 __AMD_OCP_E2M1
#define FP6 (with.fraction_bits == 3 ? __AMD_OCP_E2M3 : __AMD_OCP_E3M2)
#define FP8 (with.fraction_bits == 3 ? __AMD_OCP_E4M3 : __AMD_OCP_E5M2)

FUNCTION(__amd_fp4x2_storage_t, __amd_cvt_bf16x2_to_fp4x2_scale, __amd_bf16x2_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp4x2_storage_t, __amd_cvt_floatx2_to_fp4x2_scale, __amd_floatx2_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp4x2_storage_t, __amd_cvt_fp16x2_to_fp4x2_scale, __amd_fp16x2_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp4x8_storage_t, __amd_cvt_bf16x8_to_fp4x8_scale, __amd_bf16x8_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp4x8_storage_t, __amd_cvt_floatx8_to_fp4x8_scale, __amd_floatx8_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp4x8_storage_t, __amd_cvt_fp16x8_to_fp4x8_scale, __amd_fp16x8_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp4x2_storage_t, __amd_cvt_bf16x2_to_fp4x2_sr_scale, __amd_bf16x2_storage_t, FP4,
         with.seed, with.scale);
FUNCTION(__amd_fp4x2_storage_t, __amd_cvt_floatx2_to_fp4x2_sr_scale, __amd_floatx2_storage_t, FP4,
         with.seed, with.scale);
FUNCTION(__amd_fp4x2_storage_t, __amd_cvt_fp16x2_to_fp4x2_sr_scale, __amd_fp16x2_storage_t, FP4,
         with.seed, with.scale);
FUNCTION(__amd_fp4x8_storage_t, __amd_cvt_bf16x8_to_fp4x8_sr_scale, __amd_bf16x8_storage_t, FP4,
         with.seed, with.scale);
FUNCTION(__amd_fp4x8_storage_t, __amd_cvt_floatx8_to_fp4x8_sr_scale, __amd_floatx8_storage_t, FP4,
         with.seed, with.scale);
FUNCTION(__amd_fp4x8_storage_t, __amd_cvt_fp16x8_to_fp4x8_sr_scale, __amd_fp16x8_storage_t, FP4,
         with.seed, with.scale);
FUNCTION(__amd_bf16x2_storage_t, __amd_cvt_fp4x2_to_bf16x2_scale, __amd_fp4x2_storage_t, FP4,
         with.scale);
FUNCTION(__amd_floatx2_storage_t, __amd_cvt_fp4x2_to_floatx2_scale, __amd_fp4x2_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp16x2_storage_t, __amd_cvt_fp4x2_to_fp16x2_scale, __amd_fp4x2_storage_t, FP4,
         with.scale);
FUNCTION(__amd_bf16x8_storage_t, __amd_cvt_fp4x8_to_bf16x8_scale, __amd_fp4x8_storage_t, FP4,
         with.scale);
FUNCTION(__amd_floatx8_storage_t, __amd_cvt_fp4x8_to_floatx8_scale, __amd_fp4x8_storage_t, FP4,
         with.scale);
FUNCTION(__amd_fp16x8_storage_t, __amd_cvt_fp4x8_to_fp16x8_scale, __amd_fp4x8_storage_t, FP4,
         with.scale);

FUNCTION(__amd_fp6x32_storage_t, __amd_cvt_bf16x32_to_fp6x32_scale, __amd_bf16x32_storage_t, FP6,
         with.scale);
FUNCTION(__amd_fp6x32_storage_t, __amd_cvt_floatx32_to_fp6x32_scale, __amd_floatx32_storage_t, FP6,
         with.scale);
FUNCTION(__amd_fp6x32_storage_t, __amd_cvt_fp16x32_to_fp6x32_scale, __amd_fp16x32_storage_t, FP6,
         with.scale);
FUNCTION(__amd_fp6x32_storage_t, __amd_cvt_bf16x32_to_fp6x32_sr_scale, __amd_bf16x32_storage_t, FP6,
         with.seed, with.scale);
FUNCTION(__amd_fp6x32_storage_t, __amd_cvt_floatx32_to_fp6x32_sr_scale, __amd_floatx32_storage_t,
         FP6, with.seed, with.scale);
FUNCTION(__amd_fp6x32_storage_t, __amd_cvt_fp16x32_to_fp6x32_sr_scale, __amd_fp16x32_storage_t, FP6,
         with.seed, with.scale);
FUNCTION(__amd_bf16x32_storage_t, __amd_cvt_fp6x32_to_bf16x32_scale, __amd_fp6x32_storage_t, FP6,
         with.scale);
FUNCTION(__amd_floatx32_storage_t, __amd_cvt_fp6x32_to_floatx32_scale, __amd_fp6x32_storage_t, FP6,
         with.scale);
FUNCTION(__amd_fp16x32_storage_t, __amd_cvt_fp6x32_to_fp16x32_scale, __amd_fp6x32_storage_t, FP6,
         with.scale);

FUNCTION(__amd_fp8x2_storage_t, __amd_cvt_bf16x2_to_fp8x2_scale, __amd_bf16x2_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp8x2_storage_t, __amd_cvt_floatx2_to_fp8x2, __amd_floatx2_storage_t, FP8);
FUNCTION(__amd_fp8x2_storage_t, __amd_cvt_floatx2_to_fp8x2_scale, __amd_floatx2_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp8x2_storage_t, __amd_cvt_fp16x2_to_fp8x2, __amd_fp16x2_storage_t, FP8);
FUNCTION(__amd_fp8x2_storage_t, __amd_cvt_fp16x2_to_fp8x2_scale, __amd_fp16x2_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp8x8_storage_t, __amd_cvt_bf16x8_to_fp8x8_scale, __amd_bf16x8_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp8x8_storage_t, __amd_cvt_floatx8_to_fp8x8_scale, __amd_floatx8_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp8x8_storage_t, __amd_cvt_fp16x8_to_fp8x8_scale, __amd_fp16x8_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp8_storage_t, __amd_cvt_bf16_to_fp8_sr_scale, __amd_bf16_storage_t, FP8, with.seed,
         with.scale);
FUNCTION(__amd_fp8_storage_t, __amd_cvt_float_to_fp8_sr, float, FP8, with.seed);
FUNCTION(__amd_fp8_storage_t, __amd_cvt_float_to_fp8_sr_scale, float, FP8, with.seed, with.scale);
FUNCTION(__amd_fp8_storage_t, __amd_cvt_fp16_to_fp8_sr, __amd_fp16_storage_t, FP8,
         static_cast<short>(with.seed));
FUNCTION(__amd_fp8_storage_t, __amd_cvt_fp16_to_fp8_sr_scale, __amd_fp16_storage_t, FP8, with.seed,
         with.scale);
FUNCTION(__amd_fp8x8_storage_t, __amd_cvt_bf16x8_to_fp8x8_sr_scale, __amd_bf16x8_storage_t, FP8,
         with.seed, with.scale);
FUNCTION(__amd_fp8x8_storage_t, __amd_cvt_floatx8_to_fp8x8_sr_scale, __amd_floatx8_storage_t, FP8,
         with.seed, with.scale);
FUNCTION(__amd_fp8x8_storage_t, __amd_cvt_fp16x8_to_fp8x8_sr_scale, __amd_fp16x8_storage_t, FP8,
         with.seed, with.scale);
FUNCTION(__amd_bf16_storage_t, __amd_cvt_fp8_to_bf16_scale, __amd_fp8_storage_t, FP8, with.scale);
FUNCTION(float, __amd_cvt_fp8_to_float, __amd_fp8_storage_t, FP8);
FUNCTION(float, __amd_cvt_fp8_to_float_scale, __amd_fp8_storage_t, FP8, with.scale);
FUNCTION(__amd_fp16_storage_t, __amd_cvt_fp8_to_fp16, __amd_fp8_storage_t, FP8);
FUNCTION(__amd_fp16_storage_t, __amd_cvt_fp8_to_fp16_scale, __amd_fp8_storage_t, FP8, with.scale);
FUNCTION(__amd_bf16x2_storage_t, __amd_cvt_fp8x2_to_bf16x2_scale, __amd_fp8x2_storage_t, FP8,
         with.scale);
FUNCTION(__amd_floatx2_storage_t, __amd_cvt_fp8x2_to_floatx2, __amd_fp8x2_storage_t, FP8);
FUNCTION(__amd_floatx2_storage_t, __amd_cvt_fp8x2_to_floatx2_scale, __amd_fp8x2_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp16x2_storage_t, __amd_cvt_fp8x2_to_fp16x2, __amd_fp8x2_storage_t, FP8);
FUNCTION(__amd_fp16x2_storage_t, __amd_cvt_fp8x2_to_fp16x2_scale, __amd_fp8x2_storage_t, FP8,
         with.scale);
FUNCTION(__amd_bf16x8_storage_t, __amd_cvt_fp8x8_to_bf16x8_scale, __amd_fp8x8_storage_t, FP8,
         with.scale);
FUNCTION(__amd_floatx8_storage_t, __amd_cvt_fp8x8_to_floatx8_scale, __amd_fp8x8_storage_t, FP8,
         with.scale);
FUNCTION(__amd_fp16x8_storage_t, __amd_cvt_fp8x8_to_fp16x8_scale, __amd_fp8x8_storage_t, FP8,
         with.scale);

CONVERSION("__amd_cvt_floatx16_floatx16_to_fp6x32_scale", __amd_fp6x32_storage_t,
           Halves<__amd_floatx16_storage_t>,
           __amd_cvt_floatx16_floatx16_to_fp6x32_scale(x.first, x.second, FP6, with.scale));
FUNCTION(__amd_fp16_storage_t, __amd_cvt_float_to_fp16_sr, float, with.seed);
FUNCTION(__amd_bf16_storage_t, __amd_cvt_float_to_bf16_sr, float, with.seed);
CONVERSION("__amd_cvt_float_float_to_fp16x2_sr", __amd_fp16x2_storage_t, Halves<float>,
           __amd_cvt_float_float_to_fp16x2_sr(x.first, x.second, with.seed));

// The classes. Here a type such as __amd_fp16x2_storage_t goes by its middle.
#define STORAGE(type) __amd_##type##_storage_t
#define SCALED(T, From) CONVERSION(#T "(" #From ", scale)", T, STORAGE(From), T(x, with.scale))
#define SEEDED(T, From) \
  CONVERSION(#T "(" #From ", seed, scale)", T, STORAGE(From), T(x, with.seed, with.scale))
#define GETTER(To, T, member) CONVERSION(#T "." #member, To, T, x.member(with.scale))

#define FP8_SINGLE(T)                                                           \
  CONVERSION(#T "(float)", T, float, T(x));                                     \
  CONVERSION(#T "(float, seed)", T, float, T(x, with.seed));                    \
  CONVERSION(#T "(float, seed, scale)", T, float, T(x, with.seed, with.scale)); \
  SEEDED(T, fp16);                                                              \
  SEEDED(T, bf16);                                                              \
  GETTER(float, T, get_scaled_float);                                           \
  GETTER(__amd_fp16_storage_t, T, get_scaled_fp16);                             \
  GETTER(__amd_bf16_storage_t, T, get_scaled_bf16);                             \
  OPERATOR(float, T)

#define SCALED_PAIR(T)                                                                        \
  CONVERSION(#T "(float, float, scale)", T, Halves<float>, T(x.first, x.second, with.scale)); \
  SCALED(T, floatx2);                                                                         \
  SCALED(T, fp16x2);                                                                          \
  SCALED(T, bf16x2);                                                                          \
  GETTER(__amd_floatx2_storage_t, T, get_scaled_floatx2);                                     \
  GETTER(__amd_fp16x2_storage_t, T, get_scaled_fp16x2);                                       \
  GETTER(__amd_bf16x2_storage_t, T, get_scaled_bf16x2)

#define FP8_PAIR(T)                                                        \
  SCALED_PAIR(T);                                                          \
  CONVERSION(#T "(float, float)", T, Halves<float>, T(x.first, x.second)); \
  CONVERSION(#T "(floatx2)", T, __amd_floatx2_storage_t, T(x));            \
  OPERATOR(__amd_floatx2_storage_t, T)

#define FP6_BLOCK(T)                                                                \
  CONVERSION(#T "(floatx16, floatx16, scale)", T, Halves<__amd_floatx16_storage_t>, \
             T(x.first, x.second, with.scale));                                     \
  SCALED(T, fp16x32);                                                               \
  SCALED(T, bf16x32);                                                               \
  SEEDED(T, floatx32);                                                              \
  SEEDED(T, fp16x32);                                                               \
  SEEDED(T, bf16x32);                                                               \
  GETTER(__amd_floatx32_storage_t, T, get_scaled_floatx32);                         \
  GETTER(__amd_fp16x32_storage_t, T, get_scaled_fp16x32);                           \
  GETTER(__amd_bf16x32_storage_t, T, get_scaled_bf16x32)

FP8_SINGLE(__hipext_ocp_fp8_e4m3);
FP8_SINGLE(__hipext_ocp_fp8_e5m2);
FP8_PAIR(__hipext_ocp_fp8x2_e4m3);
FP8_PAIR(__hipext_ocp_fp8x2_e5m2);
FP6_BLOCK(__hipext_ocp_fp6x32_e2m3);
FP6_BLOCK(__hipext_ocp_fp6x32_e3m2);
SCALED_PAIR(__hipext_ocp_fp4x2_e2m1);
SEEDED(__hipext_ocp_fp4x2_e2m1, floatx2);
SEEDED(__hipext_ocp_fp4x2_e2m1, fp16x2);
SEEDED(__hipext_ocp_fp4x2_e2m1, bf16x2);

// For tests/microscaling/storage.cpp.
#define OF_ONE(To, f, From) DEVICE_FUNCTION(#f, To, (From x), f(x))
#define OF_TWO(To, f, From) DEVICE_FUNCTION(#f, To, (From x, From y), f(x, y))
#define OF_FOUR(To, f, From) \
  DEVICE_FUNCTION(#f, To, (From x, From y, From z, From w), f(x, y, z, w))
// The check of the result's type passes bytes of 1, which as a whole are no index.
#define EXTRACT(To, f, From) \
  DEVICE_FUNCTION(#f, To, (From x, std::size_t index), f(x, index & 0xff))

OF_TWO(__amd_fp4x2_storage_t, __amd_create_fp4x2, std::uint8_t);
OF_TWO(__amd_fp8x2_storage_t, __amd_create_fp8x2, __amd_fp8_storage_t);
OF_FOUR(__amd_fp4x8_storage_t, __amd_create_fp4x8, __amd_fp4x2_storage_t);
OF_FOUR(__amd_fp8x8_storage_t, __amd_create_fp8x8, __amd_fp8x2_storage_t);
EXTRACT(std::uint8_t, __amd_extract_fp4, __amd_fp4x2_storage_t);
EXTRACT(__amd_fp8_storage_t, __amd_extract_fp8, __amd_fp8x2_storage_t);
EXTRACT(__amd_fp4x2_storage_t, __amd_extract_fp4x2, __amd_fp4x8_storage_t);
EXTRACT(__amd_fp8x2_storage_t, __amd_extract_fp8x2, __amd_fp8x8_storage_t);
OF_ONE(float, __amd_scale_to_float, __amd_scale_t);
OF_ONE(float2, __amd_cvt_floatx2_to_float2, __amd_floatx2_storage_t);
OF_ONE(__half, __amd_cvt_fp16_to_half, __amd_fp16_storage_t);
OF_ONE(__half2, __amd_cvt_fp16x2_to_half2, __amd_fp16x2_storage_t);
OF_ONE(__amd_fp16_storage_t, __amd_cvt_half_to_fp16, __half);
OF_ONE(__amd_fp16x2_storage_t, __amd_cvt_half2_to_fp16x2, __half2);
OF_ONE(__hip_bfloat16, __amd_cvt_bf16_to_hipbf16, __amd_bf16_storage_t);
OF_ONE(__hip_bfloat162, __amd_cvt_bf16x2_to_hipbf162, __amd_bf16x2_storage_t);
OF_ONE(__amd_bf16_storage_t, __amd_cvt_hipbf16_to_bf16, __hip_bfloat16);
OF_ONE(__amd_bf16x2_storage_t, __amd_cvt_hipbf162_to_bf16x2, __hip_bfloat162);
#endif
