#pragma once

#include <hip/hip_runtime.h>
#include <hip/hip_version.h>

#include "common/device/portability.h"

// Which wave, atomic, group and other built-in device functions the headers declare, and how.
#define HIPCTS_AMD_HEADERS_FROM(major, minor) \
  (HIPCTS_AMD && HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= (major) * 100 + (minor))

// The forms without a mask don't assemble for current NVIDIA GPUs.
#define HIPCTS_HAS_MASKLESS_WAVE_FUNCTIONS HIPCTS_AMD
#define HIPCTS_HAS_MASKLESS_HALF_SHUFFLES HIPCTS_AMD_HEADERS_FROM(5, 7)
#define HIPCTS_HAS_MASKLESS_MATCH HIPCTS_AMD_HEADERS_FROM(6, 2)
// Before HIP 7 these need -DHIP_ENABLE_WARP_SYNC_BUILTINS.
#define HIPCTS_HAS_MASKED_WAVE_FUNCTIONS (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(6, 2))
#define HIPCTS_HAS_BFLOAT16_SHUFFLES (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(6, 4))
#define HIPCTS_HAS_SYNCWARP (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(7, 0))

#define HIPCTS_HAS_SIGNED_64_BIT_ATOMIC_EXTREMES (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(5, 7))
#define HIPCTS_HAS_SAFE_ATOMIC_EXTREMES (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(5, 7))
#define HIPCTS_HAS_PACKED_ATOMICS HIPCTS_AMD_HEADERS_FROM(6, 4)

#define HIPCTS_HAS_META_GROUPS (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(5, 7))
#define HIPCTS_HAS_BLOCK_GROUP_DIM (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(5, 7))
#define HIPCTS_HAS_GRID_GROUP_DIM (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(6, 4))
#define HIPCTS_HAS_THIS_THREAD (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(6, 4))
#define HIPCTS_HAS_GROUP_VOTES (!HIPCTS_AMD || HIPCTS_AMD_HEADERS_FROM(6, 4))

#if HIPCTS_AMD_HEADERS_FROM(5, 7)
#define HIPCTS_NAMED_SYNC_ARGUMENTS
#define HIPCTS_WORK_GROUP_BARRIER_ARGUMENTS __CLK_LOCAL_MEM_FENCE
#else
#define HIPCTS_NAMED_SYNC_ARGUMENTS 0, 0
#define HIPCTS_WORK_GROUP_BARRIER_ARGUMENTS __CLK_LOCAL_MEM_FENCE, __memory_scope_work_group
#endif

#if HIPCTS_AMD
#define HIPCTS_ABORT_KERNEL() abort()
#else
#define HIPCTS_ABORT_KERNEL() __trap()
#endif

// HIP 5.2 has it in the device's pass of the compiler only.
#if HIPCTS_AMD && !HIPCTS_AMD_HEADERS_FROM(5, 3) && !defined(__HIP_DEVICE_COMPILE__)
__device__ long long wall_clock64();
#endif

// In the device's pass of the compiler, the way that HIP's documentation gives.
#if defined(__GFX8__) || defined(__GFX9__)
#define HIPCTS_WAVE_64 1
#else
#define HIPCTS_WAVE_64 0
#endif

namespace hipcts::kernels {

#if HIPCTS_AMD
using LaneMask = unsigned long long;
#else
using LaneMask = unsigned;
#endif

// These two count along x, then y, then z, which is also how threads are dealt into waves.
__device__ inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

__device__ inline unsigned rank_of_block() {
  return (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

__device__ inline unsigned rank_in_grid() {
  return rank_of_block() * threads_in_block() + rank_in_block();
}

// A value of up to 64 bits, to and from the low bytes of a word.
template <typename T>
__device__ T from_word(unsigned long long word) {
  T value;
  __builtin_memcpy(static_cast<void*>(&value), &word, sizeof value);
  return value;
}

template <typename T>
__device__ unsigned long long to_word(const T& value) {
  unsigned long long word = 0;
  __builtin_memcpy(&word, &value, sizeof value);
  return word;
}

}  // namespace hipcts::kernels
