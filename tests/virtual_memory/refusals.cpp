#include "common/check/bad_calls.h"
#include "common/hip/memory_capabilities.h"
#include "tests/virtual_memory/parts.h"

namespace hipcts {
namespace {

constexpr std::size_t kSize = 2 * kMiB;
constexpr auto kReadWrite = hipMemAccessFlagsProtReadWrite;

hipError_t reserve(hipDeviceptr_t* address, std::size_t size, std::size_t alignment,
                   unsigned flags) {
  return hipMemAddressReserve(address, size, alignment, hipDeviceptr_t{}, flags);
}

hipError_t create(Handle* handle, std::size_t size, unsigned flags,
                  int device = settings().device) {
  hipMemAllocationProp properties = allocation_properties();
  properties.location.id = device;
  return hipMemCreate(handle, size, &properties, flags);
}

// These are never given back, as that would wipe the last error. Each call has its own.
hipDeviceptr_t reserved() {
  hipDeviceptr_t address{};
  REQUIRE_HIP(reserve(&address, granularity(), 0, 0));
  return address;
}

Handle memory() { return create_memory(granularity()).release(); }

hipDeviceptr_t mapped() {
  const hipDeviceptr_t address = reserved();
  REQUIRE_HIP(hipMemMap(address, granularity(), 0, memory(), 0));
  return address;
}

hipError_t get_access(unsigned long long* flags, hipDeviceptr_t address) {
  const hipMemLocation location{hipMemLocationTypeDevice, settings().device};
  return hipMemGetAccess(flags, &location, address);
}

CONFORMANCE_TABLE(BadVirtualMemoryCalls) {
  static hipDeviceptr_t address{};
  static Handle handle{};
  static unsigned long long word = 0;
  constexpr hipDeviceptr_t kNull{};
  constexpr auto kDescriptor = hipMemHandleTypePosixFileDescriptor;

  // These need nothing that works, so they run on a device without the capability too.
  const Errors refused{hipErrorInvalidValue, hipErrorNotSupported};
  add_bad_calls(
      "VirtualMemoryCall",
      {
          {"hipMemAddressReserve", "ANullOutput", refused,
           [] { return reserve(nullptr, kSize, 0, 0); }},
          {"hipMemAddressReserve", "Flags", refused, [] { return reserve(&address, kSize, 0, 1); }},
          {"hipMemAddressFree", "Null", refused, [] { return hipMemAddressFree(kNull, kSize); }},
          {"hipMemCreate", "ANullOutput", refused, [] { return create(nullptr, kSize, 0); }},
          {"hipMemCreate", "NoBytes", refused, [] { return create(&handle, 0, 0); }},
          {"hipMemCreate", "PartOfAGranule", refused, [] { return create(&handle, kSize + 1, 0); }},
          {"hipMemCreate", "Flags", refused, [] { return create(&handle, kSize, 1); }},
          {"hipMemCreate",
           "AnUnknownDevice",
           {hipErrorInvalidValue, hipErrorInvalidDevice, hipErrorNotSupported},
           [] { return create(&handle, kSize, 0, device_count()); }},
          {"hipMemCreate",
           "AnImpossibleSize",
           {hipErrorInvalidValue, hipErrorOutOfMemory, hipErrorNotSupported},
           [] { return create(&handle, kImpossibleSizes[0], 0); }},
          {"hipMemRelease", "Null", refused, [] { return hipMemRelease(Handle{}); }},
          {"hipMemMap", "Null", refused, [] { return hipMemMap(kNull, kSize, 0, Handle{}, 0); }},
          {"hipMemUnmap", "Null", refused, [] { return hipMemUnmap(kNull, kSize); }},
          {"hipMemSetAccess", "Null", refused,
           [] { return set_access(nullptr, kSize, kReadWrite); }},
          {"hipMemGetAccess", "Null", refused, [] { return get_access(&word, kNull); }},
          {"hipMemRetainAllocationHandle", "Null", refused,
           [] { return hipMemRetainAllocationHandle(&handle, nullptr); }},
          {"hipMemGetAllocationGranularity", "ANullOutput", refused,
           [] {
             const hipMemAllocationProp properties = allocation_properties();
             return hipMemGetAllocationGranularity(nullptr, &properties,
                                                   hipMemAllocationGranularityMinimum);
           }},
          {"hipMemGetAllocationPropertiesFromHandle", "Null", refused,
           [] {
             return hipMemGetAllocationPropertiesFromHandle(unread_output<hipMemAllocationProp>(),
                                                            Handle{});
           }},
          {"hipMemExportToShareableHandle", "Null", refused,
           [] { return hipMemExportToShareableHandle(&word, Handle{}, kDescriptor, 0); }},
          {"hipMemImportFromShareableHandle", "ANullOutput", refused,
           [] { return hipMemImportFromShareableHandle(nullptr, &word, kDescriptor); }},
          {"hipMemMapArrayAsync", "ANullList", refused,
           [] { return hipMemMapArrayAsync(nullptr, 1, nullptr); }},
      });

  const Errors invalid{hipErrorInvalidValue};
  add_bad_calls(
      "VirtualMemoryCall",
      {
          {"hipMemAddressReserve", "PartOfAPage", invalid,
           [] { return reserve(&address, granularity() + 1, 0, 0); }},
          {"hipMemAddressReserve", "AnOddAlignment", invalid,
           [] { return reserve(&address, granularity(), 3 * granularity(), 0); }},
          {"hipMemAddressFree", "PlainMemory", invalid,
           [] { return hipMemAddressFree(to_deviceptr(&word), granularity()); }},
          {"hipMemMap", "Flags", invalid,
           [] { return hipMemMap(reserved(), granularity(), 0, memory(), 1); }},
          // hip_runtime_api.h: it "currently must be zero".
          {"hipMemMap",
           "AnOffset",
           {hipErrorInvalidValue, hipErrorNotSupported},
           [] {
             return hipMemMap(reserved(), granularity(), granularity(),
                              create_memory(2 * granularity()).release(), 0);
           }},
          {"hipMemMap", "AMappedRange", invalid,
           [] { return hipMemMap(mapped(), granularity(), 0, memory(), 0); }},
          {"hipMemUnmap", "PlainMemory", invalid,
           [] { return hipMemUnmap(to_deviceptr(&word), granularity()); }},
          {"hipMemSetAccess", "AnUnmappedRange", invalid,
           [] { return set_access(from_deviceptr(reserved()), granularity(), kReadWrite); }},
          {"hipMemSetAccess",
           "AnUnknownDevice",
           {hipErrorInvalidValue, hipErrorInvalidDevice},
           [] {
             return set_access(from_deviceptr(mapped()), granularity(), kReadWrite, device_count());
           }},
          {"hipMemGetAccess", "ANullOutput", invalid, [] { return get_access(nullptr, mapped()); }},
          {"hipMemGetAccess", "AnUnmappedRange", invalid,
           [] { return get_access(&word, reserved()); }},
          {"hipMemRetainAllocationHandle", "MemoryFromMalloc", invalid,
           [] {
             require_virtual_memory();
             return hipMemRetainAllocationHandle(&handle, spare_device_memory());
           }},
          {"hipMemExportToShareableHandle", "Flags", invalid,
           [] {
             return hipMemExportToShareableHandle(
                 &word, create_memory(granularity(), kDescriptor).release(), kDescriptor, 1);
           }},
          {"hipMemExportToShareableHandle", "PrivateMemory", invalid,
           [] { return hipMemExportToShareableHandle(&word, memory(), kDescriptor, 0); }},
      });

  // Real external memory comes from a graphics API, which the suite does not use.
  const Errors no_handle{hipErrorInvalidValue, hipErrorInvalidHandle};
  add_bad_calls(
      "ExternalMemory",
      {
          {"hipImportExternalMemory", "ANullDescription", invalid,
           [] { return hipImportExternalMemory(unread_output<hipExternalMemory_t>(), nullptr); }},
          {"hipExternalMemoryGetMappedBuffer", "Null", no_handle,
           [] {
             return hipExternalMemoryGetMappedBuffer(unread_output<void*>(), nullptr,
                                                     unread_output<hipExternalMemoryBufferDesc>());
           }},
          {"hipDestroyExternalMemory", "Null", no_handle,
           [] { return hipDestroyExternalMemory(nullptr); }},
      });
}

}  // namespace
}  // namespace hipcts
