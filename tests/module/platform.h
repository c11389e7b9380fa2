#pragma once

#include "common/platform/cuda_counterpart.h"

namespace hipcts {

HIPCTS_CUDA_COUNTERPART(hipModuleLoadFatBinary, cuModuleLoadFatBinary);
HIPCTS_CUDA_COUNTERPART(hipModuleGetFunctionCount, cuModuleGetFunctionCount);

}  // namespace hipcts
