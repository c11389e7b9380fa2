#pragma once

#include "common/harness.h"
#include "common/platform/memory.h"

namespace hipcts {

hipMemLocation location_of(int device);
// For the run's device.
hipMemPoolProps pool_properties(hipMemAllocationHandleType handles = hipMemHandleTypeNone);
hipMemPool_t default_pool();

std::uint64_t bytes_of(hipMemPool_t pool, hipMemPoolAttr attribute);
void set_bytes(hipMemPool_t pool, hipMemPoolAttr attribute, std::uint64_t bytes);

hipError_t destroy_pool(hipMemPool_t pool);

// A new pool, so that no other test's allocations count in it. Declare it after the test's streams,
// so that only the test of that case destroys a stream while a pool holds freed memory.
class Pool : public Owned<hipMemPool_t, destroy_pool> {
 public:
  explicit Pool(const hipMemPoolProps& properties = pool_properties());

  void* allocate(std::size_t size, hipStream_t stream) const;
  // Raises the release threshold as far as it goes.
  void keep_freed_memory() const;

  std::uint64_t used() const { return bytes_of(*this, hipMemPoolAttrUsedMemCurrent); }
  std::uint64_t reserved() const { return bytes_of(*this, hipMemPoolAttrReservedMemCurrent); }
};

// Likewise for the default pool, which it leaves empty.
class DefaultPoolUse {
 public:
  DefaultPoolUse() = default;
  DefaultPoolUse(const DefaultPoolUse&) = delete;
  DefaultPoolUse& operator=(const DefaultPoolUse&) = delete;
  ~DefaultPoolUse();

 private:
  hipMemPool_t pool_ = default_pool();
};

void free_and_wait(void* memory, hipStream_t stream);

inline constexpr std::array kReusePolicies{hipMemPoolReuseFollowEventDependencies,
                                           hipMemPoolReuseAllowOpportunistic,
                                           hipMemPoolReuseAllowInternalDependencies};

}  // namespace hipcts
