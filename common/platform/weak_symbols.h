#pragma once

#include <hip/hip_runtime_api.h>

// Functions that some release declares and does not export. The suite still links, and a test
// starts with REQUIRE_EXPORTED(function). On NVIDIA they are all inline.
#ifdef __HIP_PLATFORM_AMD__
#pragma weak hipLaunchHostFunc
#endif
