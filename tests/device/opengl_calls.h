#pragma once

#include <hip/hip_runtime_api.h>

#include "common/platform/optional_calls.h"

// HIP's calls for OpenGL. Older releases have them in hip_runtime_api.h, and on NVIDIA their header
// needs OpenGL's.
#if defined(__HIP_PLATFORM_NVIDIA__) && !__has_include(<GL/gl.h>)
inline constexpr int hipGLDeviceListAll = 1;
HIPCTS_OPTIONAL_CALL(hipError_t, hipGLGetDevices, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipGraphicsGLRegisterBuffer, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipGraphicsGLRegisterImage, amd, 5, 2);
#elif __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif
