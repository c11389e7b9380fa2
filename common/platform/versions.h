#pragma once

#include <hip/hip_version.h>

// Tests of the headers' version, for #if.
#define HIPCTS_FROM(major, minor) \
  (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= (major) * 100 + (minor))
#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPCTS_AMD_FROM(major, minor) 0
#define HIPCTS_NVIDIA_OR_FROM(major, minor) 1
#else
#define HIPCTS_AMD_FROM(major, minor) HIPCTS_FROM(major, minor)
#define HIPCTS_NVIDIA_OR_FROM(major, minor) HIPCTS_AMD_FROM(major, minor)
#endif
