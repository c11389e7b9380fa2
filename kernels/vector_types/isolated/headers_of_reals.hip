#include "common/device/portability.h"

// The headers of real numbers, in the opposite order to every_header.h and without the rest, so
// that one clash does not hide another.
// clang-format off
#include <hip/math_functions.h>
#if __has_include(<hip/hip_fp8.h>)
#include <hip/hip_fp8.h>
#endif
#if HIPCTS_AMD && __has_include(<hip/hip_fp6.h>)
#include <hip/hip_fp6.h>
#endif
#include <hip/hip_fp16.h>
#if HIPCTS_AMD
#include <hip/hip_bfloat16.h>
#endif
#if __has_include(<hip/hip_bf16.h>)
#include <hip/hip_bf16.h>
#endif
// clang-format on

#define BESIDE "headers_of_reals"
#define ASSIGNS true
#include "kernels/vector_types/beside_headers.h"
