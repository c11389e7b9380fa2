#pragma once

#include "common/platform/versions.h"

// Which numeric functions and types the headers have, for kernels and for tests alike. Each bound
// is the earliest release in which they have been seen.
#define HIPCTS_HAS_FNS HIPCTS_NVIDIA_OR_FROM(6, 4)
#define HIPCTS_HAS_HALF_MIN_MAX HIPCTS_NVIDIA_OR_FROM(5, 7)
// HIPRT_ONE_FP16, HIPRT_ONE_BF16 and their kin.
#define HIPCTS_HAS_NARROW_CONSTANTS HIPCTS_AMD_FROM(6, 4)
// hip_bf16.h; then its types' constructors and operators; then its raw types.
#define HIPCTS_HAS_BF16 HIPCTS_NVIDIA_OR_FROM(5, 7)
#define HIPCTS_HAS_BF16_OPERATORS HIPCTS_NVIDIA_OR_FROM(6, 4)
#define HIPCTS_HAS_BF16_RAW HIPCTS_AMD_FROM(6, 4)
// hip_bfloat16.h, the older header; then the assignment of a float to its type.
#define HIPCTS_HAS_PLAIN_BFLOAT16 HIPCTS_AMD_FROM(5, 0)
#define HIPCTS_HAS_PLAIN_BFLOAT16_ASSIGNMENT HIPCTS_AMD_FROM(5, 7)
#define HIPCTS_HAS_FP8 HIPCTS_AMD_FROM(6, 4)
// __fns32, __fns64, __lastbit_*, __hisinf2 and amd_mixed_dot.
#define HIPCTS_HAS_AMD_NUMERICS HIPCTS_AMD_FROM(5, 0)
