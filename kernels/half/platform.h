#pragma once

#include "common/platform/versions.h"

// As in common/platform/numeric.h, for half and bfloat16 alone.
#define HIPCTS_HAS_UNFUSED_ARITHMETIC HIPCTS_NVIDIA_OR_FROM(7, 2)
#define HIPCTS_HAS_INT_TO_BFLOAT16 HIPCTS_NVIDIA_OR_FROM(7, 2)
