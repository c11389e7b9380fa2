#include "common/device/function.h"
#include "kernels/microscaling/platform.h"

#if HIPCTS_HAS_MICROSCALING
#include <hip/hip_fp4.h>
#include <hip/hip_fp6.h>

// The upper two bits of the byte are not part of the value.
DEVICE_FUNCTION("fp4 to fp6", unsigned char, (__hip_fp4_e2m1 x),
                __hip_fp6_e2m3(x.operator float()).__x & 0x3F);
#endif
