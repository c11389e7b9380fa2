#include "common/check/bad_calls.h"
#include "common/hip/memory_capabilities.h"
#include "tests/memory_pool/pool.h"

namespace hipcts {
namespace {

constexpr auto kDescriptor = hipMemHandleTypePosixFileDescriptor;

// These are never destroyed, as that would wipe the last error.
hipMemPool_t pool() {
  static auto* const handle = Pool().release();
  return handle;
}

hipMemPool_t shareable_pool() {
  static auto* const handle = Pool(pool_properties(kDescriptor)).release();
  return handle;
}

hipStream_t stream() {
  static auto* const handle = Stream().release();
  return handle;
}

hipError_t create(void (*change)(hipMemPoolProps&)) {
  hipMemPoolProps properties = pool_properties();
  change(properties);
  return hipMemPoolCreate(unread_output<hipMemPool_t>(), &properties);
}

hipError_t set_access(hipMemPool_t pool, int device, hipMemAccessFlags flags) {
  const hipMemAccessDesc access{location_of(device), flags};
  return hipMemPoolSetAccess(pool, &access, 1);
}

hipError_t get_access(int device) {
  hipMemLocation location = location_of(device);
  return hipMemPoolGetAccess(unread_output<hipMemAccessFlags>(), pool(), &location);
}

CONFORMANCE_TABLE(BadPoolCalls) {
  static std::uint64_t word = 0;
  static void* address = nullptr;
  static hipMemPool_t handle = nullptr;
  static hipMemPoolPtrExportData exported{};
  constexpr auto kUnknown = static_cast<hipMemPoolAttr>(0);
  constexpr auto kReadWrite = hipMemAccessFlagsProtReadWrite;
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_device{hipErrorInvalidValue, hipErrorInvalidDevice};
  std::vector<BadCall> rows{
      {"hipMallocAsync", "ANullOutput", invalid,
       [] { return hipMallocAsync(nullptr, 256, stream()); }},
      {"hipMallocFromPoolAsync", "ANullOutput", invalid,
       [] { return hipMallocFromPoolAsync(nullptr, 256, pool(), stream()); }},
      {"hipMallocFromPoolAsync", "ANullPool", invalid,
       [] { return hipMallocFromPoolAsync(&address, 256, nullptr, stream()); }},
      {"hipFreeAsync", "PlainMemory", invalid, [] { return hipFreeAsync(&word, stream()); }},
      {"hipDeviceGetDefaultMemPool", "ANullOutput", invalid,
       [] { return hipDeviceGetDefaultMemPool(nullptr, 0); }},
      {"hipDeviceGetDefaultMemPool", "AnUnknownDevice", no_device,
       [] { return hipDeviceGetDefaultMemPool(&handle, device_count()); }},
      {"hipDeviceGetMemPool", "ANullOutput", invalid,
       [] { return hipDeviceGetMemPool(nullptr, 0); }},
      {"hipDeviceGetMemPool", "AnUnknownDevice", no_device,
       [] { return hipDeviceGetMemPool(&handle, -1); }},
      {"hipDeviceSetMemPool", "ANullPool", invalid, [] { return hipDeviceSetMemPool(0, nullptr); }},
      {"hipDeviceSetMemPool", "AnUnknownDevice", no_device,
       [] { return hipDeviceSetMemPool(device_count(), pool()); }},
      {"hipMemPoolCreate", "ANullOutput", invalid,
       [] {
         const hipMemPoolProps properties = pool_properties();
         return hipMemPoolCreate(nullptr, &properties);
       }},
      {"hipMemPoolCreate", "NullProperties", invalid,
       [] { return hipMemPoolCreate(&handle, nullptr); }},
      {"hipMemPoolCreate", "AnInvalidType", invalid,
       [] {
         return create([](hipMemPoolProps& p) { p.allocType = hipMemAllocationTypeInvalid; });
       }},
      {"hipMemPoolCreate", "AnInvalidLocation", invalid,
       [] {
         return create([](hipMemPoolProps& p) { p.location.type = hipMemLocationTypeInvalid; });
       }},
      {"hipMemPoolCreate", "AnUnknownDevice", no_device,
       [] { return create([](hipMemPoolProps& p) { p.location.id = device_count(); }); }},
      {"hipMemPoolDestroy", "ANullPool", invalid, [] { return hipMemPoolDestroy(nullptr); }},
      {"hipMemPoolTrimTo", "ANullPool", invalid, [] { return hipMemPoolTrimTo(nullptr, 0); }},
      {"hipMemPoolGetAttribute", "ANullPool", invalid,
       [] { return hipMemPoolGetAttribute(nullptr, hipMemPoolAttrUsedMemHigh, &word); }},
      {"hipMemPoolGetAttribute", "ANullOutput", invalid,
       [] { return hipMemPoolGetAttribute(pool(), hipMemPoolAttrUsedMemHigh, nullptr); }},
      {"hipMemPoolGetAttribute", "AnUnknownAttribute", invalid,
       [] { return hipMemPoolGetAttribute(pool(), kUnknown, &word); }},
      {"hipMemPoolSetAttribute", "AnUnknownAttribute", invalid,
       [] { return hipMemPoolSetAttribute(pool(), kUnknown, &word); }},
      {"hipMemPoolSetAttribute", "AReadOnlyAttribute", invalid,
       [] { return hipMemPoolSetAttribute(pool(), hipMemPoolAttrUsedMemCurrent, &word); }},
      {"hipMemPoolSetAccess", "ANullPool", invalid,
       [] { return set_access(nullptr, 0, kReadWrite); }},
      {"hipMemPoolSetAccess", "AnUnknownDevice", no_device,
       [] { return set_access(pool(), device_count(), kReadWrite); }},
      {"hipMemPoolGetAccess", "AnUnknownDevice", no_device,
       [] { return get_access(device_count()); }},
      {"hipMemPoolExportToShareableHandle", "APrivatePool", invalid,
       [] { return hipMemPoolExportToShareableHandle(&word, pool(), kDescriptor, 0); }},
      {"hipMemPoolExportToShareableHandle", "Flags", invalid,
       [] { return hipMemPoolExportToShareableHandle(&word, shareable_pool(), kDescriptor, 1); }},
      {"hipMemPoolImportFromShareableHandle", "NoTypeOfHandle", invalid,
       [] { return hipMemPoolImportFromShareableHandle(&handle, &word, hipMemHandleTypeNone, 0); }},
      {"hipMemPoolExportPointer", "Null", invalid,
       [] { return hipMemPoolExportPointer(&exported, nullptr); }},
      {"hipMemPoolImportPointer", "NullData", invalid,
       [] { return hipMemPoolImportPointer(&address, shareable_pool(), nullptr); }},
  };
  for (BadCall& row : rows) {
    row.call = [call = row.call] {
      require_memory_pools();
      return call();
    };
  }
  add_bad_calls("PoolCall", rows);
}

}  // namespace
}  // namespace hipcts
