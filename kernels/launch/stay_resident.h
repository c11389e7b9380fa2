#pragma once

#include <hip/hip_runtime_api.h>

// Each block sets its element of `arrived`, and then stays until `released` is set.
namespace hipcts::kernels {

inline constexpr int kStayingThreads = 256;  // their launch bound

__global__ void stay(volatile int* arrived, const volatile int* released);
__global__ void stay_with_86_sgprs(volatile int* arrived, const volatile int* released);
__global__ void stay_with_65_vgprs(volatile int* arrived, const volatile int* released);
__global__ void stay_with_97_vgprs(volatile int* arrived, const volatile int* released);

}  // namespace hipcts::kernels
