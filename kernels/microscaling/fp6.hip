#include "kernels/microscaling/classes.h"

#if HIPCTS_HAS_MICROSCALING
#include <hip/hip_fp6.h>

#define INTERPRETATION (with.fraction_bits == 3 ? __HIP_E2M3 : __HIP_E3M2)
#define NARROW(To, f, From) FUNCTION(To, f, From, INTERPRETATION, hipRoundNearest)

NARROW(__hip_fp6_storage_t, __hip_cvt_float_to_fp6, float);
NARROW(__hip_fp6x2_storage_t, __hip_cvt_float2_to_fp6x2, float2);
NARROW(__hip_fp6_storage_t, __hip_cvt_double_to_fp6, double);
NARROW(__hip_fp6x2_storage_t, __hip_cvt_double2_to_fp6x2, double2);
NARROW(__hip_fp6_storage_t, __hip_cvt_halfraw_to_fp6, __half_raw);
NARROW(__hip_fp6x2_storage_t, __hip_cvt_halfraw2_to_fp6x2, __half2_raw);
NARROW(__hip_fp6_storage_t, __hip_cvt_bfloat16raw_to_fp6, __hip_bfloat16_raw);
NARROW(__hip_fp6x2_storage_t, __hip_cvt_bfloat16raw2_to_fp6x2, __hip_bfloat162_raw);
FUNCTION(__half_raw, __hip_cvt_fp6_to_halfraw, __hip_fp6_storage_t, INTERPRETATION);
FUNCTION(__half2_raw, __hip_cvt_fp6x2_to_halfraw2, __hip_fp6x2_storage_t, INTERPRETATION);

SINGLE(__hip_fp6_e2m3);
PAIR(__hip_fp6x2_e2m3);
QUAD(__hip_fp6x4_e2m3);
SINGLE(__hip_fp6_e3m2);
PAIR(__hip_fp6x2_e3m2);
QUAD(__hip_fp6x4_e3m2);
#endif
