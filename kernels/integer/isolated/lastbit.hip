#include "common/device/numeric_rows.h"

#if HIPCTS_HAS_AMD_NUMERICS
DEVICE_FUNCTION("__lastbit_u32_u32(unsigned)", int, (unsigned x),
                static_cast<int>(__lastbit_u32_u32(x)));
#endif
