#pragma once

#include "common/device/portability.h"

// Which image instructions the architecture being compiled has. Code that uses others does not
// compile; on the host, require_arrays() and require_extended_sampling() skip its tests.
#if __HIP_NO_IMAGE_SUPPORT || defined(__gfx950__)
#define HIPCTS_IMAGES 0
#else
#define HIPCTS_IMAGES 1
#endif

// Gathering, levels and gradients.
#if HIPCTS_IMAGES && !defined(__gfx90a__)
#define HIPCTS_EXTENDED_SAMPLING 1
#else
#define HIPCTS_EXTENDED_SAMPLING 0
#endif

// The layered cubemap surface functions take 6 * layer + face on NVIDIA, and each apart on AMD.
#if HIPCTS_AMD
#define HIPCTS_LAYER_AND_FACE(slice) (slice) % 6, (slice) / 6
#else
#define HIPCTS_LAYER_AND_FACE(slice) (slice)
#endif
