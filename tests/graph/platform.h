#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>

#include <cstddef>

#include "common/hip/status.h"
#include "common/platform/batch_operations.h"
#include "common/platform/hip_api.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"

// What differs between platforms and releases in graphs, capture and user objects.

namespace hipcts {

using BatchOperation = decltype(batched_write(nullptr, 0U));

// Stand-ins for the types of calls that the headers lack. They only have to reach a call's skip.
#if HIP_VERSION < 50300000
using hipUserObject_t = void*;
enum { hipUserObjectNoDestructorSync = 1, hipGraphUserObjectMove = 1 };
enum hipGraphMemAttributeType {
  hipGraphMemAttrUsedMemCurrent,
  hipGraphMemAttrUsedMemHigh,
  hipGraphMemAttrReservedMemCurrent,
  hipGraphMemAttrReservedMemHigh,
};
#endif

#if HIP_VERSION < 50500000
enum { hipGraphDebugDotFlagsVerbose = 1 };
struct hipMemAllocNodeParams {
  hipMemPoolProps poolProps;
  std::size_t bytesize;
  void* dptr;
};
#endif

#if defined(__HIP_PLATFORM_NVIDIA__) || HIP_VERSION < 60100000
struct HIP_MEMSET_NODE_PARAMS {
  hipDeviceptr_t dst;
  std::size_t pitch;
  unsigned value, elementSize;
  std::size_t width, height;
};
struct hipGraphNodeParams {
  hipGraphNodeType type;
  hipKernelNodeParams kernel;
  hipMemsetParams memset;
  hipHostNodeParams host;
  hipMemAllocNodeParams alloc;
  struct {
    hipMemcpy3DParms copyParams;
    hipGraph_t graph;
    hipEvent_t event;
    void* dptr;
  } memcpy, graph, eventWait, eventRecord, free;
};
#endif

#if defined(__HIP_PLATFORM_NVIDIA__) || HIP_VERSION < 60200000
struct hipGraphInstantiateParams {
  hipGraphNode_t errNode_out;
  unsigned long long flags;
  int result_out;
  hipStream_t uploadStream;
};
enum { hipGraphInstantiateSuccess };
#endif

#if defined(__HIP_PLATFORM_NVIDIA__) || HIP_VERSION < 60400000
struct hipBatchMemOpNodeParams {
  hipCtx_t ctx;
  unsigned count;
  BatchOperation* paramArray;
  unsigned flags;
};
#endif

// What hipDrvGraphAddMemsetNode takes. HIP 7 dropped the type that it had to itself.
#if defined(__HIP_PLATFORM_AMD__) && HIP_VERSION_MAJOR >= 7
inline hipMemsetParams driver_memset_params(const hipMemsetParams& params) { return params; }
#else
inline HIP_MEMSET_NODE_PARAMS driver_memset_params(const hipMemsetParams& params) {
  return {to_deviceptr(params.dst), params.pitch, params.value,
          params.elementSize,       params.width, params.height};
}
#endif

// Values that not all headers name.
inline constexpr auto kSemaphoreSignalNode = static_cast<hipGraphNodeType>(8);
inline constexpr auto kSemaphoreWaitNode = static_cast<hipGraphNodeType>(9);
inline constexpr auto kAllocationNode = static_cast<hipGraphNodeType>(10);
inline constexpr auto kFreeNode = static_cast<hipGraphNodeType>(11);
inline constexpr auto kBatchNode = static_cast<hipGraphNodeType>(14);
inline constexpr unsigned long long kUploadOnInstantiation = 2;

// AMD's headers declare the calls for external semaphore nodes in 5.7, and again from 6.1.
inline void require_semaphore_call(const char* name) {
  const auto has_them = [](Version release) {
    return release >= Version{6, 1} || (release >= Version{5, 7} && release < Version{6});
  };
  if (!kAmd || !has_them({HIP_VERSION_MAJOR, HIP_VERSION_MINOR}) || !has_them(runtime_version())) {
    throw Skip("this release has no external semaphore nodes");
  }
  require_exported(name);
}

#if HIPCTS_AMD_FROM(6, 1) || (HIPCTS_AMD_FROM(5, 7) && !HIPCTS_FROM(6, 0))
using SemaphoreSignalNodeParams = hipExternalSemaphoreSignalNodeParams;
using SemaphoreWaitNodeParams = hipExternalSemaphoreWaitNodeParams;
#else
struct SemaphoreSignalNodeParams {
  unsigned numExtSems;
};
using SemaphoreWaitNodeParams = SemaphoreSignalNodeParams;
#endif

// HIP documents types of their own for some copies. This makes them hipGraphNodeTypeMemcpy.
inline hipGraphNodeType general_node_type(hipGraphNodeType type) {
#ifdef __HIP_PLATFORM_AMD__
#if HIP_VERSION < 50300000
  if (type == hipGraphNodeTypeMemcpy1D) return hipGraphNodeTypeMemcpy;
#endif
  if (type == hipGraphNodeTypeMemcpyFromSymbol || type == hipGraphNodeTypeMemcpyToSymbol) {
    return hipGraphNodeTypeMemcpy;
  }
#endif
  return type;
}

// From HIP 6.4 to 7.1, destroying an executable graph frees its streams under handlers that are yet
// to run.
inline bool graph_exec_destroy_races_with_handlers() {
  return runtime_version() >= Version{6, 4} && runtime_version() < Version{7, 2};
}

inline hipKernelNodeAttrID kernel_priority_attribute() {
#ifdef hipKernelNodeAttributePriority
  require_runtime_for("hipKernelNodeAttributePriority", 6, 2);
  return hipKernelNodeAttributePriority;
#else
  end_test_for_undeclared("hipKernelNodeAttributePriority", Platforms::amd, 6, 2);
#endif
}

// Driver-style nodes need a context, although the calls that give one are deprecated.
inline hipCtx_t context_for_nodes() {
  hipCtx_t context = nullptr;
  return hipCtxGetCurrent(&context) == hipSuccess ? context : nullptr;
}

}  // namespace hipcts
