#pragma once

#include <hip/hip_runtime_api.h>

#include "common/platform/optional_calls.h"

// HIP's calls for OpenGL. Older releases have them in hip_runtime_api.h, and on NVIDIA their header
// needs OpenGL's.
#if defined(__HIP_PLATFORM_NVIDIA__) && !__has_include(<GL/gl.h>)
inline constexpr int hipGLDeviceListAll = 1;
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipGLGetDevices);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipGraphicsGLRegisterBuffer);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipGraphicsGLRegisterImage);
#elif __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif
