#include "kernels/half/unfused.h"

#if HIPCTS_HAS_BF16
#include <hip/hip_bf16.h>
#endif

#if HIPCTS_HAS_UNFUSED_ARITHMETIC
UNFUSED(__hip_bfloat16, __hadd, __hsub, __hmul);
UNFUSED(__hip_bfloat162, __hadd2, __hsub2, __hmul2);
#endif

#if HIPCTS_HAS_INT_TO_BFLOAT16
UNARY(__hip_bfloat16, __int2bfloat16_rn, int);
#endif
