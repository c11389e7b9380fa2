#include "tests/memory_pool/pool.h"

#include "common/check/usable.h"
#include "common/hip/memory_capabilities.h"

namespace hipcts {

hipMemLocation location_of(int device) { return {hipMemLocationTypeDevice, device}; }

hipMemPoolProps pool_properties(hipMemAllocationHandleType handles) {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = handles;
  properties.location = location_of(settings().device);
  return properties;
}

hipMemPool_t default_pool() {
  require_memory_pools();
  auto* pool = poisoned<hipMemPool_t>();
  REQUIRE_HIP(hipDeviceGetDefaultMemPool(&pool, settings().device));
  require_address("hipDeviceGetDefaultMemPool", pool);
  return pool;
}

std::uint64_t bytes_of(hipMemPool_t pool, hipMemPoolAttr attribute) {
  auto bytes = poisoned<std::uint64_t>();
  REQUIRE_HIP(hipMemPoolGetAttribute(pool, attribute, &bytes));
  if (bytes == poisoned<std::uint64_t>()) throw Failure("hipMemPoolGetAttribute wrote no value");
  return bytes;
}

void set_bytes(hipMemPool_t pool, hipMemPoolAttr attribute, std::uint64_t bytes) {
  REQUIRE_HIP(hipMemPoolSetAttribute(pool, attribute, &bytes));
}

hipError_t destroy_pool(hipMemPool_t pool) { return hipMemPoolDestroy(pool); }

Pool::Pool(const hipMemPoolProps& properties) {
  require_memory_pools();
  REQUIRE_HIP(hipMemPoolCreate(out(), &properties));
  require_address("hipMemPoolCreate", get());
}

void* Pool::allocate(std::size_t size, hipStream_t stream) const {
  void* memory = poisoned<void*>();
  REQUIRE_HIP(hipMallocFromPoolAsync(&memory, size, get(), stream));
  require_address("hipMallocFromPoolAsync", memory);
  return memory;
}

void Pool::keep_freed_memory() const {
  set_bytes(*this, hipMemPoolAttrReleaseThreshold, std::numeric_limits<std::uint64_t>::max());
}

DefaultPoolUse::~DefaultPoolUse() {
  EXPECT_HIP_SUCCESS(hipDeviceSynchronize());
  EXPECT_HIP_SUCCESS(hipMemPoolTrimTo(pool_, 0));
}

void free_and_wait(void* memory, hipStream_t stream) {
  REQUIRE_HIP(hipFreeAsync(memory, stream));
  REQUIRE_HIP(hipStreamSynchronize(stream));
}

}  // namespace hipcts
