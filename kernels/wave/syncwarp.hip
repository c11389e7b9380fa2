#include <cstdint>

#include "common/device/lane_function.h"

namespace hipcts::kernels {
namespace {

#if HIPCTS_HAS_SYNCWARP
// Gives the value of the lane that is `operand` lanes further on.
__device__ std::uint64_t through_shared_memory(const Lane& lane) {
  constexpr int kLargestBlock = 1024;
  __shared__ std::uint64_t values[kLargestBlock];
  const int rank = static_cast<int>(rank_in_block());
  values[rank] = lane.value;
  __syncwarp(mask_of(lane));
  return values[rank + lane.operand];
}

LANE_FUNCTION("__syncwarp", std::uint64_t, through_shared_memory(lane));
#else
LEFT_OUT_KERNELS("__syncwarp");
#endif

}  // namespace
}  // namespace hipcts::kernels
