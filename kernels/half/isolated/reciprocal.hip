#include "kernels/half/families.h"

// After hip_runtime.h, which it needs.
#include <hip/hip_fp16.h>

MATH_FUNCTION(rcp, __half, __half2);
