#include "tests/virtual_memory/parts.h"

#include "common/check/usable.h"
#include "common/hip/memory_capabilities.h"

namespace hipcts {

hipMemAllocationProp allocation_properties(hipMemAllocationHandleType handles) {
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, settings().device};
  requested_handle_type(properties) = handles;
  return properties;
}

std::size_t granularity() { return granularity(allocation_properties()); }

std::size_t granularity(const hipMemAllocationProp& properties) {
  require_virtual_memory();
  std::size_t size = 0;
  REQUIRE_HIP(
      hipMemGetAllocationGranularity(&size, &properties, hipMemAllocationGranularityMinimum));
  if (size == 0) throw Failure("hipMemGetAllocationGranularity gave 0");
  return size;
}

Reservation::Reservation(std::size_t size, std::size_t alignment) : size_(size) {
  auto address = poisoned<hipDeviceptr_t>();
  REQUIRE_HIP(hipMemAddressReserve(&address, size, alignment, hipDeviceptr_t{}, 0));
  address_ = from_deviceptr(address);
  require_address("hipMemAddressReserve", address_);
}

Reservation::~Reservation() {
  EXPECT_HIP_SUCCESS(hipMemAddressFree(to_deviceptr(address_), size_));
}

hipError_t release_handle(Handle handle) { return hipMemRelease(handle); }

PhysicalMemory create_memory(std::size_t size, hipMemAllocationHandleType handles) {
  return create_memory(size, allocation_properties(handles));
}

PhysicalMemory create_memory(std::size_t size, const hipMemAllocationProp& properties) {
  PhysicalMemory memory;
  REQUIRE_HIP(hipMemCreate(memory.out(), size, &properties, 0));
  if (memory.get() == Handle{}) throw Failure("hipMemCreate succeeded and gave no handle");
  return memory;
}

std::uint64_t access_to(void* address) {
  auto flags = poisoned<unsigned long long>();
  const hipMemLocation location{hipMemLocationTypeDevice, settings().device};
  REQUIRE_HIP(hipMemGetAccess(&flags, &location, to_deviceptr(address)));
  return flags;
}

hipError_t set_access(void* address, std::size_t size, hipMemAccessFlags flags, int device) {
  const hipMemAccessDesc access{{hipMemLocationTypeDevice, device}, flags};
  return hipMemSetAccess(to_deviceptr(address), size, &access, 1);
}

Mapping::Mapping(void* address, std::size_t size, Handle memory, hipMemAccessFlags access)
    : address_(address), size_(size) {
  REQUIRE_HIP(hipMemMap(to_deviceptr(address), size, 0, memory, 0));
  if (access == hipMemAccessFlagsProtNone) return;
  const hipError_t result = set_access(address, size, access);
  if (result != hipSuccess) std::ignore = hipMemUnmap(to_deviceptr(address), size);
  require_success(result, "set_access after hipMemMap");
}

Mapping::~Mapping() {
  // The runtime's own thread lets go of finished work before it runs a callback. Without one, the
  // defect freed-range-takes-its-successor would now and then crash a later test.
  EXPECT_HIP_SUCCESS(hipDeviceSynchronize());
  EXPECT_HIP_SUCCESS(
      hipStreamAddCallback(nullptr, [](hipStream_t, hipError_t, void*) {}, nullptr, 0));
  EXPECT_HIP_SUCCESS(hipDeviceSynchronize());
  EXPECT_HIP_SUCCESS(hipMemUnmap(to_deviceptr(address_), size_));
}

}  // namespace hipcts
