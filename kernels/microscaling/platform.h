#pragma once

#include "common/platform/versions.h"

// hip_fp4.h, hip_fp6.h and hip_ext_ocp.h.
#define HIPCTS_HAS_MICROSCALING HIPCTS_AMD_FROM(7, 0)
