#include "common/device/portability.h"

__device__ int only_variable = 1;
