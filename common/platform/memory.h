#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>

#include "common/platform/hip_api.h"
#include "common/platform/platform.h"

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
