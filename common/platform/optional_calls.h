#pragma once

#include <hip/hip_runtime_api.h>

#include "common/platform/undeclared.h"
#include "common/program/outcome.h"

// Calls that only some releases or platforms declare, with the first release that does. Each gets
// an overload that ends the test. Arguments match "..." worse than anything else, so the real
// function wins wherever it fits them. C++17.
#define HIPCTS_OPTIONAL_CALL(Result, function, platforms, major, minor)                         \
  template <typename = void>                                                                    \
  Result function(...) {                                                                        \
    ::hipcts::end_test_for_undeclared(#function, ::hipcts::Platforms::platforms, major, minor); \
  }                                                                                             \
  static_assert(true)

HIPCTS_OPTIONAL_CALL(hipError_t, __hipPopCallConfiguration, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, __hipPushCallConfiguration, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(const char*, hipApiName, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipConfigureCall, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipDeviceSetLimit, both, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipDrvGetErrorName, both, 5, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipDrvGetErrorString, both, 5, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipEventRecordWithFlags, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipEventRecord_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtGetLastError, amd, 6, 0);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtGetLinkTypeAndHopCount, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtLaunchKernel, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(void, hipExtLaunchKernelGGL, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtLaunchMultiKernelMultiDevice, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtModuleLaunchKernel, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtStreamCreateWithCUMask, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtStreamGetCUMask, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipGetFuncBySymbol, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipGetProcAddress, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(int, hipGetStreamDeviceId, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipGraphicsSubResourceGetMappedArray, both, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipHccModuleLaunchKernel, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(const char*, hipKernelNameRef, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(const char*, hipKernelNameRefByPtr, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLaunchByPtr, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLaunchCooperativeKernel_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLaunchHostFunc_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLaunchKernel_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLinkAddData, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLinkAddFile, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLinkComplete, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLinkCreate, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipLinkDestroy, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipModuleLaunchCooperativeKernel, both, 5, 5);
HIPCTS_OPTIONAL_CALL(hipError_t, hipModuleLaunchCooperativeKernelMultiDevice, both, 5, 5);
HIPCTS_OPTIONAL_CALL(hipError_t, hipOccupancyMaxPotentialBlockSizeVariableSMem, amd, 5, 5);
HIPCTS_OPTIONAL_CALL(hipError_t, hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags, both, 5,
                     5);
HIPCTS_OPTIONAL_CALL(hipError_t, hipSetValidDevices, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipSetupArgument, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamAddCallback_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamBatchMemOp, amd, 6, 4);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamGetDevice, both, 5, 6);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamGetFlags_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamGetPriority_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamQuery_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamSynchronize_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipStreamWaitEvent_spt, amd, 5, 2);
