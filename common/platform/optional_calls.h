#pragma once

#include <hip/hip_runtime_api.h>

#include "common/program/outcome.h"

// Device, stream, event and launch calls that only some releases or platforms declare. Each gets an
// overload that skips the test. Arguments match "..." worse than anything else, so the real
// function wins wherever there is one, and no version needs to be named. C++17.
#define HIPCTS_SKIP_UNLESS_DECLARED(Result, function)                \
  template <typename = void>                                         \
  Result function(...) {                                             \
    throw ::hipcts::Skip("these headers do not declare " #function); \
  }                                                                  \
  static_assert(true)

HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, __hipPopCallConfiguration);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, __hipPushCallConfiguration);
HIPCTS_SKIP_UNLESS_DECLARED(const char*, hipApiName);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipConfigureCall);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipDeviceSetLimit);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipDrvGetErrorName);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipDrvGetErrorString);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipEventRecordWithFlags);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipEventRecord_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtGetLastError);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtGetLinkTypeAndHopCount);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtLaunchKernel);
HIPCTS_SKIP_UNLESS_DECLARED(void, hipExtLaunchKernelGGL);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtLaunchMultiKernelMultiDevice);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtModuleLaunchKernel);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtStreamCreateWithCUMask);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipExtStreamGetCUMask);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipGetFuncBySymbol);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipGetProcAddress);
HIPCTS_SKIP_UNLESS_DECLARED(int, hipGetStreamDeviceId);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipGraphicsSubResourceGetMappedArray);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipHccModuleLaunchKernel);
HIPCTS_SKIP_UNLESS_DECLARED(const char*, hipKernelNameRef);
HIPCTS_SKIP_UNLESS_DECLARED(const char*, hipKernelNameRefByPtr);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLaunchByPtr);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLaunchCooperativeKernel_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLaunchHostFunc_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLaunchKernel_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLinkAddData);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLinkAddFile);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLinkComplete);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLinkCreate);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipLinkDestroy);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipModuleLaunchCooperativeKernel);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipModuleLaunchCooperativeKernelMultiDevice);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipOccupancyMaxPotentialBlockSizeVariableSMem);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipSetValidDevices);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipSetupArgument);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamAddCallback_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamBatchMemOp);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamGetDevice);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamGetFlags_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamGetPriority_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamQuery_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamSynchronize_spt);
HIPCTS_SKIP_UNLESS_DECLARED(hipError_t, hipStreamWaitEvent_spt);
