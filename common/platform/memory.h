#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>

#include "common/platform/optional_calls.h"
#include "common/platform/platform.h"

// Memory calls that only some releases or platforms declare.
HIPCTS_OPTIONAL_CALL(hipError_t, hipArray3DGetDescriptor, both, 5, 6);
HIPCTS_OPTIONAL_CALL(hipError_t, hipArrayGetDescriptor, both, 5, 6);
HIPCTS_OPTIONAL_CALL(hipError_t, hipArrayGetInfo, both, 5, 6);
HIPCTS_OPTIONAL_CALL(hipError_t, hipDrvMemcpy2DUnaligned, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipExtMallocWithFlags, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemPtrGetInfo, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2DArrayToArray, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2DAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2DFromArrayAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2DFromArray_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2DToArrayAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2DToArray_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy2D_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy3DAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy3D_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyAsync_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyAtoA, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyAtoD, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyAtoHAsync, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyDtoA, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyFromArray_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyFromSymbolAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyFromSymbol_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyHtoAAsync, amd, 6, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyToSymbolAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpyToSymbol_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemcpy_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemset2DAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemset2D_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemset3DAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemset3D_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemsetAsync_spt, amd, 5, 3);
HIPCTS_OPTIONAL_CALL(hipError_t, hipMemset_spt, amd, 5, 2);
HIPCTS_OPTIONAL_CALL(hipError_t, hipPointerSetAttribute, amd, 5, 5);

namespace hipcts {

// What driver-style calls use for an array and for a type of memory. On NVIDIA they are not the
// runtime's types.
using DriverArray = decltype(hip_Memcpy2D::srcArray);
using DriverMemoryType = decltype(hip_Memcpy2D::srcMemoryType);

#ifdef __HIP_PLATFORM_NVIDIA__
inline constexpr DriverMemoryType kHostMemory = CU_MEMORYTYPE_HOST;
inline constexpr DriverMemoryType kDeviceMemory = CU_MEMORYTYPE_DEVICE;
inline constexpr DriverMemoryType kArrayMemory = CU_MEMORYTYPE_ARRAY;
inline constexpr DriverMemoryType kUnifiedMemory = CU_MEMORYTYPE_UNIFIED;
#else
inline constexpr DriverMemoryType kHostMemory = hipMemoryTypeHost;
inline constexpr DriverMemoryType kDeviceMemory = hipMemoryTypeDevice;
inline constexpr DriverMemoryType kArrayMemory = hipMemoryTypeArray;
inline constexpr DriverMemoryType kUnifiedMemory = hipMemoryTypeUnified;
#endif

// The advice on coherency, which only AMD has.
inline constexpr auto kSetCoarseGrain = static_cast<hipMemoryAdvise>(100);
inline constexpr auto kUnsetCoarseGrain = static_cast<hipMemoryAdvise>(101);
inline constexpr auto kCoherencyMode = static_cast<hipMemRangeAttribute>(100);
enum CoherencyMode { kFineGrain, kCoarseGrain, kMixedGrain };

// Nothing where the headers are too old to have one.
std::optional<hipDeviceAttribute_t> virtual_memory_attribute();

// Flags of hipExtMallocWithFlags. Each skips the test where the headers lack it.
unsigned fine_grained_flag();
unsigned uncached_flag();

hipMemoryType memory_type_of(const hipPointerAttribute_t& attributes);
// HIP 5.2 has no type for managed memory, and counts it as the host's.
hipMemoryType type_of_managed_memory();
// HIP 6 answers a query of plain host memory with a type; earlier releases refuse it.
bool has_unregistered_type(const hipPointerAttribute_t& attributes);

hipMemAllocationHandleType& requested_handle_type(hipMemAllocationProp& properties);

// Skips the test where a pool has no such limit.
void limit_pool_size(hipMemPoolProps& properties, std::size_t bytes);

}  // namespace hipcts
