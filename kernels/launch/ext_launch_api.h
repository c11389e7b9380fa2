#pragma once

#include "common/device/portability.h"

// AMD's own launch calls, which only the device compiler can include. On NVIDIA they skip the test.
#if HIPCTS_AMD
#include <hip/hip_ext.h>
#else
#include "common/platform/hip_api.h"
#endif
