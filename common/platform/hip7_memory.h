#pragma once

#include <hip/hip_runtime_api.h>

#include <cstddef>

#include "common/platform/hip_api.h"
#include "common/platform/platform.h"
#include "common/platform/undeclared.h"

// The types and constants for memory that HIP 7 adds, for headers that lack them. On NVIDIA they
// and their calls are CUDA's. Elsewhere they are placeholders that reach the call's skip.
namespace hipcts {

#if !HIPCTS_FROM(7, 1)

inline const auto hipMemLocationTypeHost = static_cast<hipMemLocationType>(2);
inline const auto hipMemLocationTypeHostNuma = static_cast<hipMemLocationType>(3);
inline const auto hipMemLocationTypeHostNumaCurrent = static_cast<hipMemLocationType>(4);

#if defined(__HIP_PLATFORM_NVIDIA__) && CUDART_VERSION >= 12080 && CUDART_VERSION < 13000

using hipMemcpySrcAccessOrder = cudaMemcpySrcAccessOrder;
using hipMemcpyAttributes = cudaMemcpyAttributes;
using hipMemcpy3DOperand = cudaMemcpy3DOperand;
using hipMemcpy3DBatchOp = cudaMemcpy3DBatchOp;
using hipMemcpy3DPeerParms = cudaMemcpy3DPeerParms;
inline constexpr auto hipMemcpyFlagPreferOverlapWithCompute =
    cudaMemcpyFlagPreferOverlapWithCompute;
inline constexpr auto hipMemcpySrcAccessOrderInvalid = cudaMemcpySrcAccessOrderInvalid;
inline constexpr auto hipMemcpySrcAccessOrderStream = cudaMemcpySrcAccessOrderStream;
inline constexpr auto hipMemcpySrcAccessOrderDuringApiCall = cudaMemcpySrcAccessOrderDuringApiCall;
inline constexpr auto hipMemcpySrcAccessOrderAny = cudaMemcpySrcAccessOrderAny;
inline constexpr auto hipMemcpyOperandTypePointer = cudaMemcpyOperandTypePointer;
inline constexpr auto hipMemcpyOperandTypeArray = cudaMemcpyOperandTypeArray;

// CUDA takes no batch in the null stream, so the per-thread stream stands in. A batch that reads
// host memory waits for the null stream only if it is told to.
inline cudaStream_t batch_stream(hipStream_t stream) {
  if (stream != nullptr) return stream;
  cudaEvent_t earlier_work = nullptr;
  cudaEventCreateWithFlags(&earlier_work, cudaEventDisableTiming);
  cudaEventRecord(earlier_work, cudaStreamLegacy);
  cudaStreamWaitEvent(cudaStreamPerThread, earlier_work);
  cudaEventDestroy(earlier_work);
  return cudaStreamPerThread;
}

// CUDA needs attributes, which HIP does without.
inline hipError_t hipMemcpyBatchAsync(void** to, void** from, std::size_t* sizes, std::size_t count,
                                      hipMemcpyAttributes* attributes, std::size_t* firsts,
                                      std::size_t attribute_count, std::size_t* failed,
                                      hipStream_t stream) {
  hipMemcpyAttributes in_order{};
  in_order.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  std::size_t first = 0;
  const bool given = attribute_count != 0;
  return hipCUDAErrorTohipError(cudaMemcpyBatchAsync(
      to, from, sizes, count, given ? attributes : &in_order, given ? firsts : &first,
      given ? attribute_count : 1, failed, batch_stream(stream)));
}

inline hipError_t hipMemcpy3DBatchAsync(std::size_t count, hipMemcpy3DBatchOp* copies,
                                        std::size_t* failed, unsigned long long flags,
                                        hipStream_t stream) {
  return hipCUDAErrorTohipError(
      cudaMemcpy3DBatchAsync(count, copies, failed, flags, batch_stream(stream)));
}

inline hipError_t hipMemcpy3DPeer(hipMemcpy3DPeerParms* copy) {
  return hipCUDAErrorTohipError(cudaMemcpy3DPeer(copy));
}

inline hipError_t hipMemcpy3DPeerAsync(hipMemcpy3DPeerParms* copy, hipStream_t stream) {
  return hipCUDAErrorTohipError(cudaMemcpy3DPeerAsync(copy, stream));
}

inline hipError_t hipMemAdvise_v2(const void* address, std::size_t size, hipMemoryAdvise advice,
                                  hipMemLocation location) {
  return hipCUDAErrorTohipError(
      cudaMemAdvise_v2(address, size, hipMemoryAdviseTocudaMemoryAdvise(advice), location));
}

inline hipError_t hipMemPrefetchAsync_v2(const void* address, std::size_t size,
                                         hipMemLocation location, unsigned flags,
                                         hipStream_t stream) {
  return hipCUDAErrorTohipError(cudaMemPrefetchAsync_v2(address, size, location, flags, stream));
}

#define HIPCTS_DRIVER_CALL(function, counterpart)            \
  inline constexpr auto function = [](auto... arguments) {   \
    return hipCUResultTohipError(counterpart(arguments...)); \
  }
HIPCTS_DRIVER_CALL(hipMemsetD2D8, cuMemsetD2D8);
HIPCTS_DRIVER_CALL(hipMemsetD2D8Async, cuMemsetD2D8Async);
HIPCTS_DRIVER_CALL(hipMemsetD2D16, cuMemsetD2D16);
HIPCTS_DRIVER_CALL(hipMemsetD2D16Async, cuMemsetD2D16Async);
HIPCTS_DRIVER_CALL(hipMemsetD2D32, cuMemsetD2D32);
HIPCTS_DRIVER_CALL(hipMemsetD2D32Async, cuMemsetD2D32Async);
#undef HIPCTS_DRIVER_CALL

#else

enum hipMemcpyFlags { hipMemcpyFlagPreferOverlapWithCompute = 1 };
enum hipMemcpySrcAccessOrder {
  hipMemcpySrcAccessOrderInvalid,
  hipMemcpySrcAccessOrderStream,
  hipMemcpySrcAccessOrderDuringApiCall,
  hipMemcpySrcAccessOrderAny,
};
enum hipMemcpy3DOperandType { hipMemcpyOperandTypePointer = 1, hipMemcpyOperandTypeArray };

struct hipMemcpyAttributes {
  hipMemcpySrcAccessOrder srcAccessOrder;
  unsigned flags;
};

struct hipMemcpy3DOperand {
  hipMemcpy3DOperandType type;
  struct {
    struct {
      void* ptr;
      std::size_t rowLength, layerHeight;
    } ptr;
    struct {
      hipArray_t array;
      hipPos offset;
    } array;
  } op;
};

struct hipMemcpy3DBatchOp {
  hipMemcpy3DOperand src, dst;
  hipExtent extent;
  hipMemcpySrcAccessOrder srcAccessOrder;
  unsigned flags;
};

struct hipMemcpy3DPeerParms {
  hipArray_t srcArray, dstArray;
  hipPos srcPos, dstPos;
  hipPitchedPtr srcPtr, dstPtr;
  int srcDevice, dstDevice;
  hipExtent extent;
};

#endif
#endif

// Each of these skips the test where the stack lacks the constant.

inline unsigned host_malloc_uncached_flag() {
#if HIPCTS_AMD_FROM(7, 0)
  return hipHostMallocUncached;
#else
  end_test_for_undeclared("hipHostMallocUncached", Platforms::amd, 7, 0);
#endif
}

inline unsigned host_register_uncached_flag() {
#if HIPCTS_AMD_FROM(7, 0)
  return hipExtHostRegisterUncached;
#else
  end_test_for_undeclared("hipExtHostRegisterUncached", Platforms::amd, 7, 0);
#endif
}

// It came in 7.0.2, which the headers' version does not tell from 7.0.0.
inline hipMemAllocationType uncached_allocation_type() {
  require_runtime_for("hipMemAllocationTypeUncached", 7, 1);
#if HIPCTS_AMD_FROM(7, 1)
  return hipMemAllocationTypeUncached;
#else
  end_test_for_undeclared("hipMemAllocationTypeUncached", Platforms::amd, 7, 1);
#endif
}

// CUDA 12 documents an error for this location.
inline hipMemLocation host_location_of_virtual_memory() {
  require_amd("virtual memory at hipMemLocationTypeHost");
  require_runtime_for("virtual memory at hipMemLocationTypeHost", 7, 2);
  return {hipMemLocationTypeHost, 0};
}

}  // namespace hipcts
