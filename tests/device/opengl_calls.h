#pragma once

#include <hip/hip_runtime_api.h>

#include "common/platform/hip_api.h"

// HIP's calls for OpenGL. Older releases have them in hip_runtime_api.h, and on NVIDIA their header
// needs OpenGL's.
#if defined(__HIP_PLATFORM_NVIDIA__) && !__has_include(<GL/gl.h>)
inline constexpr int hipGLDeviceListAll = 1;
inline constexpr int hipGLDeviceListCurrentFrame = 2;
#elif __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif
