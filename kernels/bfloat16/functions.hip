#include "kernels/half/families.h"

#if HIPCTS_HAS_BF16
#include <hip/hip_bf16.h>

ARITHMETIC(__hip_bfloat16, __hip_bfloat162);
COMPARISONS(__hip_bfloat16, __hip_bfloat162);
BINARY(__hip_bfloat16, __hmax, __hip_bfloat16);
BINARY(__hip_bfloat16, __hmin, __hip_bfloat16);
BINARY(__hip_bfloat162, __hmax2, __hip_bfloat162);
BINARY(__hip_bfloat162, __hmin2, __hip_bfloat162);
MATH_FUNCTIONS(__hip_bfloat16, __hip_bfloat162);
MATH_FUNCTION(rcp, __hip_bfloat16, __hip_bfloat162);
LANE_MOVES(bfloat16, __hip_bfloat16, __hip_bfloat162);
FLOAT_CONVERSIONS(bfloat16, __hip_bfloat16, __hip_bfloat162);
UNARY(__hip_bfloat16, __double2bfloat16, double);
#endif

#if HIPCTS_HAS_BF16_OPERATORS
OPERATORS(__hip_bfloat16);
OPERATORS(__hip_bfloat162);
CLASS_CONVERSIONS(__hip_bfloat16);
#endif

#if HIPCTS_HAS_BF16_RAW
RAW_TYPES(__hip_bfloat16, __hip_bfloat162);
DEVICE_FUNCTION("float2(__hip_bfloat162)", float2, (__hip_bfloat162 x), x.operator float2());
#endif

#if HIPCTS_HAS_NARROW_CONSTANTS
CONSTANTS(__hip_bfloat16, BF16);
#endif

// The older type, which is no more than storage and float arithmetic.
#if HIPCTS_HAS_PLAIN_BFLOAT16
#include <hip/hip_bfloat16.h>

OPERATORS(hip_bfloat16);
LAYOUT(hip_bfloat16);
CAST(hip_bfloat16, float);
CAST(float, hip_bfloat16);
DEVICE_FUNCTION("hip_bfloat16(float, truncate)", hip_bfloat16, (float x),
                hip_bfloat16(x, hip_bfloat16::truncate));
DEVICE_FUNCTION("round_to_bfloat16(float)", hip_bfloat16, (float x),
                hip_bfloat16::round_to_bfloat16(x));
DEVICE_FUNCTION("round_to_bfloat16(float, truncate)", hip_bfloat16, (float x),
                hip_bfloat16::round_to_bfloat16(x, hip_bfloat16::truncate));
DEVICE_FUNCTION("hip_bfloat16.data", unsigned short, (hip_bfloat16 x), x.data);
DEVICE_FUNCTION("isinf(hip_bfloat16)", bool, (hip_bfloat16 x), std::isinf(x));
DEVICE_FUNCTION("isnan(hip_bfloat16)", bool, (hip_bfloat16 x), std::isnan(x));
DEVICE_FUNCTION("iszero(hip_bfloat16)", bool, (hip_bfloat16 x), std::iszero(x));
#endif

#if HIPCTS_HAS_PLAIN_BFLOAT16_ASSIGNMENT
ASSIGN(hip_bfloat16, float);
#endif
