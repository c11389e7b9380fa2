#pragma once

#include <hip/hip_runtime.h>

#include <string>
#include <type_traits>

#include "common/device/function.h"
#include "common/device/lane.h"
#include "common/device/named_kernel.h"
#include "common/device/parallel_features.h"

// Makes an expression of `lane` available to expect_lanes(), with its documented type:
//   LANE_FUNCTION("__any", int, __any(from_word<int>(lane.value)));
#define LANE_FUNCTION(name, Result, ...) \
  HIPCTS_LANE_FUNCTION(HIPCTS_JOIN(Row, __COUNTER__), name, Result, __VA_ARGS__)

#define HIPCTS_LANE_FUNCTION(Row, name, Result, ...)                                       \
  struct Row {                                                                             \
    static __device__ auto call([[maybe_unused]] const Lane& lane) { return __VA_ARGS__; } \
  };                                                                                       \
  const bool HIPCTS_JOIN(Row, Added) = add_lane_function<Row, Result>(name)

namespace hipcts::kernels {

template <typename Row, typename Result>
__global__ void lane_kernel(LaneArguments arguments) {
  const unsigned thread = rank_in_grid();
  const Lane lane = arguments.lanes[thread];
  if (lane.group == 0) return;
  auto result = Row::call(lane);
  arguments.results[thread] = to_word(result);
  *arguments.has_documented_type = std::is_same<decltype(result), Result>::value;
}

// Row has a static __device__ call(const Lane&).
template <typename Row, typename Result>
bool add_lane_function(const std::string& name) {
  return add_kernel(name, lane_kernel<Row, Result>);
}

__device__ inline LaneMask mask_of(const Lane& lane) { return static_cast<LaneMask>(lane.group); }
__device__ inline int predicate_of(const Lane& lane) { return static_cast<int>(lane.value); }

}  // namespace hipcts::kernels
