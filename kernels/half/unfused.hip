#include "kernels/half/unfused.h"

#if HIPCTS_HAS_UNFUSED_ARITHMETIC
#include <hip/hip_fp16.h>

UNFUSED(__half, __hadd, __hsub, __hmul);
UNFUSED(__half2, __hadd2, __hsub2, __hmul2);
#endif
