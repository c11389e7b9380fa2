#include "kernels/half/families.h"

// After hip_runtime.h, which it needs.
#include <hip/hip_fp16.h>

ARITHMETIC(__half, __half2);
BINARY(__half, __hadd_sat, __half);
BINARY(__half, __hsub_sat, __half);
BINARY(__half, __hmul_sat, __half);
TERNARY(__half, __hfma_sat, __half);
BINARY(__half2, __hadd2_sat, __half2);
BINARY(__half2, __hsub2_sat, __half2);
BINARY(__half2, __hmul2_sat, __half2);
TERNARY(__half2, __hfma2_sat, __half2);

COMPARISONS(__half, __half2);
#define UNORDERED_PAIR(relation, T2) BINARY(T2, __h##relation##u2, T2)
EACH_RELATION(UNORDERED_PAIR, __half2);

MATH_FUNCTIONS(__half, __half2);
OPERATORS(__half);
OPERATORS(__half2);

#if HIPCTS_HAS_HALF_MIN_MAX
BINARY(__half, __hmax, __half);
BINARY(__half, __hmin, __half);
BINARY(__half, __hmax_nan, __half);
BINARY(__half, __hmin_nan, __half);
#endif

#if HIPCTS_HAS_AMD_NUMERICS
UNARY(__half2, __hisinf2, __half2);
DEVICE_FUNCTION("amd_mixed_dot(__half2)", float, (__half2 x, __half2 y, float z, bool saturate),
                amd_mixed_dot(x, y, z, saturate));
#endif
