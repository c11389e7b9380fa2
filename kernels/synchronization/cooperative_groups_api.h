#pragma once

#include <hip/hip_runtime.h>
// In HIP 5.2 this one compiles only after the other.
#include <hip/hip_cooperative_groups.h>

namespace hipcts::kernels {

namespace cg = cooperative_groups;

}  // namespace hipcts::kernels
