#pragma once

#include <hip/hip_runtime.h>

#include "common/device/function.h"
#include "common/device/named_kernel.h"
#include "common/device/parallel_features.h"
#include "common/device/position.h"

// Makes an integer or a dim3 available to expect_positions():
//   POSITION_FUNCTION("threadIdx", dim3(threadIdx));
#define POSITION_FUNCTION(name, ...) \
  HIPCTS_POSITION_FUNCTION(HIPCTS_JOIN(position_, __COUNTER__), name, __VA_ARGS__)

#define HIPCTS_POSITION_FUNCTION(kernel, name, ...)                     \
  __global__ void kernel(PositionArguments arguments) {                 \
    arguments.results[rank_in_grid()] = position_result((__VA_ARGS__)); \
  }                                                                     \
  const bool HIPCTS_JOIN(kernel, _added) = add_kernel(name, kernel)

namespace hipcts::kernels {

__device__ inline std::uint64_t position_result(std::uint64_t number) { return number; }
__device__ inline std::uint64_t position_result(dim3 at) { return packed(at.x, at.y, at.z); }

}  // namespace hipcts::kernels
