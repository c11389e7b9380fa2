#include "common/device/function.h"

#if HIPCTS_AMD
DEVICE_FUNCTION("unsigned << uint2", uint2, (unsigned a, uint2 b), a << b);
#endif
