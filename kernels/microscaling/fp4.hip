#include "kernels/microscaling/classes.h"

#if HIPCTS_HAS_MICROSCALING
#include <hip/hip_fp4.h>

#define NARROW(To, f, From) FUNCTION(To, f, From, __HIP_E2M1, hipRoundNearest)

NARROW(__hip_fp4_storage_t, __hip_cvt_float_to_fp4, float);
NARROW(__hip_fp4x2_storage_t, __hip_cvt_float2_to_fp4x2, float2);
NARROW(__hip_fp4_storage_t, __hip_cvt_double_to_fp4, double);
NARROW(__hip_fp4x2_storage_t, __hip_cvt_double2_to_fp4x2, double2);
NARROW(__hip_fp4_storage_t, __hip_cvt_halfraw_to_fp4, __half_raw);
NARROW(__hip_fp4x2_storage_t, __hip_cvt_halfraw2_to_fp4x2, __half2_raw);
NARROW(__hip_fp4_storage_t, __hip_cvt_bfloat16raw_to_fp4, __hip_bfloat16_raw);
NARROW(__hip_fp4x2_storage_t, __hip_cvt_bfloat16raw2_to_fp4x2, __hip_bfloat162_raw);
FUNCTION(__half_raw, __hip_cvt_fp4_to_halfraw, __hip_fp4_storage_t, __HIP_E2M1);
FUNCTION(__half2_raw, __hip_cvt_fp4x2_to_halfraw2, __hip_fp4x2_storage_t, __HIP_E2M1);

SINGLE(__hip_fp4_e2m1);
PAIR(__hip_fp4x2_e2m1);
QUAD(__hip_fp4x4_e2m1);
#endif
