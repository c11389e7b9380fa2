#pragma once

#include "common/device/portability.h"

// Every public header that device code has a use for.
// clang-format off
#include <hip/channel_descriptor.h>
#include <hip/device_functions.h>
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
#if HIPCTS_AMD
#include <hip/hip_bfloat16.h>
#include <hip/hip_ext.h>
#endif
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>
// hip_fp6.h clashes with hip_fp4.h, which has a test of its own, so it is in headers_of_reals.hip.
#if HIPCTS_AMD && __has_include(<hip/hip_fp4.h>)
#include <hip/hip_ext_ocp.h>
#include <hip/hip_fp4.h>
#endif
#if __has_include(<hip/hip_fp8.h>)
#include <hip/hip_fp8.h>
#endif
#if __has_include(<hip/hip_math_constants.h>)
#include <hip/hip_math_constants.h>
#endif
#include <hip/hip_vector_types.h>
#include <hip/math_functions.h>
// clang-format on
