#pragma once

#include <hip/hip_runtime.h>

#include "common/device/portability.h"
#include "common/platform/versions.h"

// Which wave, atomic, group and other built-in device functions the headers declare, and how.

// The forms without a mask don't assemble for current NVIDIA GPUs.
#define HIPCTS_HAS_MASKLESS_WAVE_FUNCTIONS HIPCTS_AMD
#define HIPCTS_HAS_MASKLESS_HALF_SHUFFLES HIPCTS_AMD_FROM(5, 7)
#define HIPCTS_HAS_MASKLESS_MATCH HIPCTS_AMD_FROM(6, 2)
// Before HIP 7 these need -DHIP_ENABLE_WARP_SYNC_BUILTINS.
#define HIPCTS_HAS_MASKED_WAVE_FUNCTIONS HIPCTS_NVIDIA_OR_FROM(6, 2)
#define HIPCTS_HAS_BFLOAT16_SHUFFLES HIPCTS_NVIDIA_OR_FROM(6, 4)
#define HIPCTS_HAS_SYNCWARP HIPCTS_NVIDIA_OR_FROM(7, 0)

#define HIPCTS_HAS_SIGNED_64_BIT_ATOMIC_EXTREMES HIPCTS_NVIDIA_OR_FROM(5, 7)
#define HIPCTS_HAS_SAFE_ATOMIC_EXTREMES HIPCTS_NVIDIA_OR_FROM(5, 7)
#define HIPCTS_HAS_PACKED_ATOMICS HIPCTS_AMD_FROM(6, 4)

#define HIPCTS_HAS_META_GROUPS HIPCTS_NVIDIA_OR_FROM(5, 7)
#define HIPCTS_HAS_BLOCK_GROUP_DIM HIPCTS_NVIDIA_OR_FROM(5, 7)
#define HIPCTS_HAS_GRID_GROUP_DIM HIPCTS_NVIDIA_OR_FROM(6, 4)
#define HIPCTS_HAS_THIS_THREAD HIPCTS_NVIDIA_OR_FROM(6, 4)
#define HIPCTS_HAS_GROUP_VOTES HIPCTS_NVIDIA_OR_FROM(6, 4)

#if HIPCTS_AMD_FROM(5, 7)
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
#if HIPCTS_AMD && !HIPCTS_AMD_FROM(5, 3) && !defined(__HIP_DEVICE_COMPILE__)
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

}  // namespace hipcts::kernels
