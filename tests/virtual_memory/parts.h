#pragma once

#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/platform/memory.h"

// The three parts of virtual memory: addresses, physical memory, and a mapping that joins them.
// An address is a hipDeviceptr_t, which is what these calls take on both platforms.
namespace hipcts {

using Handle = hipMemGenericAllocationHandle_t;

// Of pinned memory on the run's device.
hipMemAllocationProp allocation_properties(
    hipMemAllocationHandleType handles = hipMemHandleTypeNone);

// The least granularity. Skips the test on a device without virtual memory management.
std::size_t granularity();
std::size_t granularity(const hipMemAllocationProp& properties);

class Reservation {
 public:
  explicit Reservation(std::size_t size, std::size_t alignment = 0);
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;
  ~Reservation();

  void* at(std::size_t offset = 0) const { return offset_by(address_, offset); }

 private:
  void* address_;
  std::size_t size_;
};

hipError_t release_handle(Handle handle);
using PhysicalMemory = Owned<Handle, release_handle>;
PhysicalMemory create_memory(std::size_t size,
                             hipMemAllocationHandleType handles = hipMemHandleTypeNone);
PhysicalMemory create_memory(std::size_t size, const hipMemAllocationProp& properties);

// What hipMemGetAccess gives for the run's device.
std::uint64_t access_to(void* address);

hipError_t set_access(void* address, std::size_t size, hipMemAccessFlags flags,
                      int device = settings().device);

class Mapping {
 public:
  // With no access, hipMemSetAccess is not called.
  Mapping(void* address, std::size_t size, Handle memory,
          hipMemAccessFlags access = hipMemAccessFlagsProtReadWrite);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  // Waits for the device first.
  ~Mapping();

 private:
  void* address_;
  std::size_t size_;
};

}  // namespace hipcts
