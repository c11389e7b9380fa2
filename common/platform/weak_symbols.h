#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

// Functions that some release declares and does not export. The suite still links, and a test
// starts with REQUIRE_EXPORTED(function). On NVIDIA they are all inline.
#ifdef __HIP_PLATFORM_AMD__
#pragma weak hipLaunchHostFunc
#pragma weak hipTexRefGetMipMappedArray
#pragma weak hipGraphKernelNodeGetAttribute
#pragma weak hipGraphKernelNodeSetAttribute
#endif
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION >= 50300000
#pragma weak hipGraphAddExternalSemaphoresSignalNode
#pragma weak hipGraphAddExternalSemaphoresWaitNode
#pragma weak hipGraphExecExternalSemaphoresSignalNodeSetParams
#pragma weak hipGraphExecExternalSemaphoresWaitNodeSetParams
#pragma weak hipGraphExternalSemaphoresSignalNodeGetParams
#pragma weak hipGraphExternalSemaphoresSignalNodeSetParams
#pragma weak hipGraphExternalSemaphoresWaitNodeGetParams
#pragma weak hipGraphExternalSemaphoresWaitNodeSetParams
#endif
