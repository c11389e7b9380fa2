#include <fcntl.h>

#include "common/check/usable.h"
#include "common/hip/bytes.h"
#include "common/hip/devices.h"
#include "common/hip/files.h"
#include "common/hip/memory_capabilities.h"
#include "tests/memory_pool/pool.h"

// A pool's attributes, and its place on a device.
namespace hipcts {
namespace {

// A whole number of any runtime's pages, so that nothing is rounded.
constexpr std::size_t kSize = 2 * kMiB;

int policy_of(hipMemPool_t pool, hipMemPoolAttr policy) {
  std::array<int, 2> value{poisoned<int>(), poisoned<int>()};
  REQUIRE_HIP(hipMemPoolGetAttribute(pool, policy, value.data()));
  expect_number("the word after the output", value[1], poisoned<int>());
  return value[0];
}

CONFORMANCE_TEST(
    MemPool, StartsEmptyWithEveryPolicyOn, covers("hipMemPoolCreate", "hipMemPoolGetAttribute"),
    promises("A new pool has its three reuse policies on, a release threshold of 0 and no memory.",
             hip_api("hipMemPoolAttr"))) {
  const Pool pool;
  for (const hipMemPoolAttr policy : kReusePolicies) {
    expect_number(fmt::format("policy {}", static_cast<int>(policy)), policy_of(pool, policy), 1);
  }
  for (const hipMemPoolAttr attribute :
       {hipMemPoolAttrReleaseThreshold, hipMemPoolAttrReservedMemCurrent,
        hipMemPoolAttrReservedMemHigh, hipMemPoolAttrUsedMemCurrent, hipMemPoolAttrUsedMemHigh}) {
    expect_number(fmt::format("attribute {}", static_cast<int>(attribute)),
                  bytes_of(pool, attribute), 0);
  }
}

CONFORMANCE_TEST(
    MemPool, SetsOneAttributeOfOnePool, covers("hipMemPoolSetAttribute", "hipMemPoolGetAttribute"),
    promises("hipMemPoolSetAttribute changes the attribute named, and no other policy or pool.",
             hip_api("hipMemPoolSetAttribute"))) {
  const Pool pool;
  const Pool other;
  for (const hipMemPoolAttr changed : kReusePolicies) {
    for (int value : {0, 1}) {
      REQUIRE_HIP(hipMemPoolSetAttribute(pool, changed, &value));
      for (const hipMemPoolAttr policy : kReusePolicies) {
        expect_number("a policy", policy_of(pool, policy), policy == changed ? value : 1);
        expect_number("a policy of another pool", policy_of(other, policy), 1);
      }
    }
  }
  set_bytes(pool, hipMemPoolAttrReleaseThreshold, k4GiB + 12345);
  expect_number("the threshold", bytes_of(pool, hipMemPoolAttrReleaseThreshold), k4GiB + 12345);
  expect_number("the threshold of another pool", bytes_of(other, hipMemPoolAttrReleaseThreshold),
                0);
}

CONFORMANCE_TEST(
    MemPool, CountsMemoryInUse,
    covers("hipMemPoolGetAttribute", "hipMallocFromPoolAsync", "hipFreeAsync"),
    promises(
        "hipMemPoolAttrUsedMemCurrent is the total size of the allocations that are not freed.",
        hip_api("hipMemPoolAttr"))) {
  const Stream stream;
  const Pool pool;
  void* const small = pool.allocate(kSize, stream);
  void* const large = pool.allocate(2 * kSize, stream);
  stream.synchronize();
  expect_number("the memory in use", pool.used(), 3 * kSize);
  expect_at_least("the reserved memory", pool.reserved(), 3 * kSize);
  free_and_wait(large, stream);
  expect_number("the memory in use after one free", pool.used(), kSize);
  free_and_wait(small, stream);
  expect_number("the memory in use after both frees", pool.used(), 0);
}

void expect_keeps_watermark(hipMemPoolAttr watermark) {
  const Stream stream;
  const Pool pool;
  void* const first = pool.allocate(20 * kSize, stream);
  void* const second = pool.allocate(20 * kSize, stream);
  free_and_wait(first, stream);
  free_and_wait(second, stream);
  REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
  expect_at_least("the watermark", bytes_of(pool, watermark), 40 * kSize);

  std::uint64_t not_zero = 1;
  EXPECT_HIP_ERROR(hipMemPoolSetAttribute(pool, watermark, &not_zero), hipErrorInvalidValue);
  set_bytes(pool, watermark, 0);
  expect_number("the watermark after a reset", bytes_of(pool, watermark), 0);
}

CONFORMANCE_TEST(
    MemPool, KeepsAWatermarkOfUsedMemory,
    covers("hipMemPoolGetAttribute", "hipMemPoolSetAttribute"),
    promises("hipMemPoolAttrUsedMemHigh keeps the peak after the frees, and can be set to 0 only.",
             hip_api("hipMemPoolAttr"))) {
  expect_keeps_watermark(hipMemPoolAttrUsedMemHigh);
}

CONFORMANCE_TEST(
    MemPool, KeepsAWatermarkOfReservedMemory,
    covers("hipMemPoolGetAttribute", "hipMemPoolSetAttribute"),
    promises("hipMemPoolAttrReservedMemHigh keeps the peak after a trim, and can be set to 0 only.",
             hip_api("hipMemPoolAttr"))) {
  expect_keeps_watermark(hipMemPoolAttrReservedMemHigh);
}

CONFORMANCE_TABLE(ReleaseThreshold) {
  struct Wait {
    RowName name;
    const char* function;
    void (*call)(const Stream&);
  };
  const Wait waits[] = {
      {"Stream", "hipStreamSynchronize", [](const Stream& stream) { stream.synchronize(); }},
      {"Device", "hipDeviceSynchronize", [](const Stream&) { synchronize(); }},
      {"Event", "hipEventSynchronize",
       [](const Stream& stream) {
         const Event event;
         event.record(stream);
         event.synchronize();
       }},
  };
  for (const Wait& wait : waits) {
    add_test("MemPool", "ReleasesFreedMemoryOnAWaitForThe" + wait.name,
             {covers("hipFreeAsync"),
              promises(fmt::format(
                           "{} makes a pool release the freed memory above its release threshold.",
                           wait.function),
                       hip_api("hipMemPoolAttr")),
              from_row(wait.name)},
             [wait] {
               const Stream stream;
               const Pool pool;
               REQUIRE_HIP(hipFreeAsync(pool.allocate(kSize, stream), stream));
               wait.call(stream);
               expect_number("the reserved memory", pool.reserved(), 0);
             });
  }
}

CONFORMANCE_TEST(MemPool, ReusesMemoryBelowItsThreshold, covers("hipMemPoolSetAttribute"),
                 promises("Below its release threshold a pool keeps freed memory, and serves new "
                          "allocations from it.",
                          hip_api("hipMemPoolAttr"))) {
  const Stream stream;
  const Pool pool;
  pool.keep_freed_memory();
  free_and_wait(pool.allocate(16 * kSize, stream), stream);
  const std::uint64_t reserved = pool.reserved();
  expect_at_least("the reserved memory", reserved, 16 * kSize);
  for (int round = 0; round < 4; ++round) free_and_wait(pool.allocate(16 * kSize, stream), stream);
  expect_number("the reserved memory after more rounds", pool.reserved(), reserved);
}

CONFORMANCE_TEST(
    MemPool, KeepsAThresholdFromBeforeItsFirstAllocation, covers("hipMemPoolSetAttribute"),
    promises("A release threshold set on an empty pool makes it keep memory that is freed later.",
             hip_api("hipMemPoolAttr"))) {
  const Stream stream;
  const Pool pool;
  pool.keep_freed_memory();
  free_and_wait(pool.allocate(64 * kSize, stream), stream);
  expect_at_least("the reserved memory", pool.reserved(), 64 * kSize);
}

// Two large allocations, freed and still reserved.
void allocate_and_free(const Pool& pool, hipStream_t stream) {
  void* const first = pool.allocate(32 * kSize, stream);
  pool.keep_freed_memory();
  free_and_wait(pool.allocate(32 * kSize, stream), stream);
  free_and_wait(first, stream);
  expect_at_least("the reserved memory before the trim", pool.reserved(), 64 * kSize);
}

CONFORMANCE_TEST(MemPoolTrimTo, ReleasesFreedMemory, covers("hipMemPoolTrimTo"),
                 promises("hipMemPoolTrimTo with 0 leaves nothing reserved in a pool whose "
                          "allocations are all freed.",
                          hip_api("hipMemPoolTrimTo"))) {
  const Stream stream;
  const Pool pool;
  allocate_and_free(pool, stream);
  REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
  expect_number("the reserved memory", pool.reserved(), 0);
}

CONFORMANCE_TEST(
    MemPoolTrimTo, SparesAPoolBelowTheSize, covers("hipMemPoolTrimTo"),
    promises(
        "hipMemPoolTrimTo releases nothing if the pool has less reserved than the size to keep.",
        hip_api("hipMemPoolTrimTo"))) {
  const Stream stream;
  const Pool pool;
  allocate_and_free(pool, stream);
  const std::uint64_t reserved = pool.reserved();
  for (const std::uint64_t least : {k4GiB, reserved + 1}) {
    REQUIRE_HIP(hipMemPoolTrimTo(pool, least));
    expect_number("the reserved memory", pool.reserved(), reserved);
  }
}

CONFORMANCE_TEST(
    MemPoolTrimTo, SparesLiveAllocations, covers("hipMemPoolTrimTo"),
    promises("An allocation that is not freed keeps its bytes through hipMemPoolTrimTo.",
             hip_api("hipMemPoolTrimTo"))) {
  const Stream stream;
  const Pool pool;
  const auto bytes = random_values<std::uint8_t>(10'000);
  void* const live = pool.allocate(bytes.size(), stream);
  allocate_and_free(pool, stream);
  write_bytes(live, bytes);
  REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
  expect_values("bytes of a live allocation", read_bytes(live, bytes.size()), bytes);
  free_and_wait(live, stream);
}

CONFORMANCE_TEST(MemPool, StaysWithinItsMaximumSize,
                 covers("hipMemPoolCreate", "hipMallocFromPoolAsync"),
                 promises("An allocation that takes a pool past maxSize gives hipErrorOutOfMemory, "
                          "and fits after a free.",
                          hip_api("hipMemPoolProps") + hip_api("hipMallocFromPoolAsync"))) {
  hipMemPoolProps properties = pool_properties();
  limit_pool_size(properties, 32 * kSize);
  const Stream stream;
  const Pool pool(properties);
  void* const first = pool.allocate(20 * kSize, stream);
  void* second = nullptr;
  if (!EXPECT_HIP_ERROR(hipMallocFromPoolAsync(&second, 20 * kSize, pool.get(), stream),
                        hipErrorOutOfMemory)) {
    free_and_wait(second, stream);
  }
  free_and_wait(first, stream);
  free_and_wait(pool.allocate(20 * kSize, stream), stream);
}

hipMemPool_t current_pool() {
  auto* pool = poisoned<hipMemPool_t>();
  REQUIRE_HIP(hipDeviceGetMemPool(&pool, settings().device));
  return pool;
}

CONFORMANCE_TEST(
    CurrentPool, IsTheDefaultOneAtFirst,
    covers("hipDeviceGetMemPool", "hipDeviceGetDefaultMemPool"),
    promises("hipDeviceGetMemPool gives the device's default pool until another is set.",
             hip_api("hipDeviceGetMemPool"))) {
  auto* const want = default_pool();
  expect_address("the current pool", current_pool(), want);
}

CONFORMANCE_TEST(
    CurrentPool, ServesMallocAsync,
    covers("hipDeviceSetMemPool", "hipDeviceGetMemPool", "hipMallocAsync"),
    promises("hipMallocAsync allocates from the pool that hipDeviceSetMemPool set last.",
             hip_api("hipDeviceSetMemPool"))) {
  auto* const original = default_pool();
  const Stream stream;
  const DefaultPoolUse use;
  const Pool pool;
  for (auto* const chosen : {pool.get(), original}) {
    REQUIRE_HIP(hipDeviceSetMemPool(settings().device, chosen));
    expect_address("the current pool", current_pool(), chosen);
    expect_address("the default pool", default_pool(), original);
    void* memory = nullptr;
    REQUIRE_HIP(hipMallocAsync(&memory, kSize, stream));
    expect_number("the memory in use in the new pool", pool.used(), chosen == pool ? kSize : 0);
    free_and_wait(memory, stream);
  }
}

CONFORMANCE_TEST(
    CurrentPool, CannotBeThatOfAnotherDevice, covers("hipDeviceSetMemPool"),
    promises("hipDeviceSetMemPool refuses a pool of another device, and keeps the current one.",
             hip_api("hipDeviceSetMemPool"))) {
  auto* const own = default_pool();
  hipMemPool_t foreign = nullptr;
  REQUIRE_HIP(hipDeviceGetDefaultMemPool(&foreign, other_device()));
  if (!EXPECT_HIP_ERROR(hipDeviceSetMemPool(settings().device, foreign), hipErrorInvalidValue,
                        hipErrorInvalidDevice)) {
    REQUIRE_HIP(hipDeviceSetMemPool(settings().device, own));
  }
  expect_address("the current pool", current_pool(), own);
}

CONFORMANCE_TEST(
    MemPoolDestroy, MakesTheDefaultPoolCurrentAgain, covers("hipMemPoolDestroy"),
    promises(
        "After hipMemPoolDestroy of the current pool, hipDeviceGetMemPool gives the default pool.",
        hip_api("hipMemPoolDestroy"))) {
  Pool pool;
  REQUIRE_HIP(hipDeviceSetMemPool(settings().device, pool));
  REQUIRE_HIP(hipMemPoolDestroy(pool.release()));
  expect_address("the current pool", current_pool(), default_pool());
}

CONFORMANCE_TEST(
    MemPoolDestroy, SparesLiveAllocations, covers("hipMemPoolDestroy"),
    promises("An allocation can still be used and freed after hipMemPoolDestroy of its pool.",
             hip_api("hipMemPoolDestroy")),
    from_level(Level::standard)) {
  const Stream stream;
  Pool pool;
  void* const memory = pool.allocate(kSize, stream);
  stream.synchronize();
  REQUIRE_HIP(hipMemPoolDestroy(pool.release()));
  expect_usable(memory, kSize);
  free_and_wait(memory, stream);
}

// A runtime that goes ahead has no default pool afterwards.
CONFORMANCE_TEST(
    MemPoolDestroy, RefusesTheDefaultPool, covers("hipMemPoolDestroy"),
    promises("hipMemPoolDestroy returns hipErrorInvalidValue for a device's default pool.",
             hip_api("hipMemPoolDestroy")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  EXPECT_HIP_ERROR(hipMemPoolDestroy(default_pool()), hipErrorInvalidValue);
}

int access_to(hipMemPool_t pool, int device) {
  auto flags = poisoned<int>();
  hipMemLocation location = location_of(device);
  REQUIRE_HIP(hipMemPoolGetAccess(reinterpret_cast<hipMemAccessFlags*>(&flags), pool, &location));
  return flags;
}

CONFORMANCE_TEST(MemPoolAccess, ItsOwnDeviceHasIt,
                 covers("hipMemPoolGetAccess", "hipMemPoolSetAccess"),
                 promises("A pool's own device may read and write it, before and after "
                          "hipMemPoolSetAccess grants that.",
                          hip_api("hipMemPoolCreate") + hip_api("hipMemPoolGetAccess"))) {
  const Pool pool;
  expect_number("the access at first", access_to(pool, settings().device),
                hipMemAccessFlagsProtReadWrite);
  const hipMemAccessDesc grant{location_of(settings().device), hipMemAccessFlagsProtReadWrite};
  REQUIRE_HIP(hipMemPoolSetAccess(pool, &grant, 1));
  expect_number("the access once granted", access_to(pool, settings().device),
                hipMemAccessFlagsProtReadWrite);
}

int require_peer() {
  const int peer = other_device();
  int reaches = 0;
  REQUIRE_HIP(hipDeviceCanAccessPeer(&reaches, peer, settings().device));
  require_capability(reaches != 0, "peer access");
  return peer;
}

CONFORMANCE_TEST(MemPoolAccess, APeerGetsItForOldAndNewAllocations,
                 covers("hipMemPoolSetAccess", "hipMemPoolGetAccess"),
                 promises("A peer has no access until hipMemPoolSetAccess, which opens earlier and "
                          "later allocations to it.",
                          hip_api("hipMemPoolSetAccess") +
                              cuda_guide("Stream Ordered Memory Allocator"))) {
  const int peer = require_peer();
  const Stream stream;
  const Pool pool;
  void* const before = pool.allocate(kSize, stream);
  const bool denied =
      expect_number("the access at first", access_to(pool, peer), hipMemAccessFlagsProtNone);
  const hipMemAccessDesc grant{location_of(peer), hipMemAccessFlagsProtReadWrite};
  REQUIRE_HIP(hipMemPoolSetAccess(pool, &grant, 1));
  void* const after = pool.allocate(kSize, stream);
  stream.synchronize();
  if (denied && expect_number("the access once granted", access_to(pool, peer),
                              hipMemAccessFlagsProtReadWrite)) {
    const OnDevice on(peer);
    expect_usable(before, kSize);
    expect_usable(after, kSize);
  }
  free_and_wait(before, stream);
  free_and_wait(after, stream);
}

CONFORMANCE_TEST(
    MemPoolAccess, APeerCanLoseIt, covers("hipMemPoolSetAccess", "hipMemPoolGetAccess"),
    promises("hipMemPoolSetAccess with hipMemAccessFlagsProtNone takes a peer's access away again.",
             hip_api("hipMemPoolSetAccess") + hip_api("hipMemPoolGetAccess"))) {
  const int peer = require_peer();
  const Pool pool;
  for (const hipMemAccessFlags flags :
       {hipMemAccessFlagsProtReadWrite, hipMemAccessFlagsProtNone}) {
    const hipMemAccessDesc access{location_of(peer), flags};
    REQUIRE_HIP(hipMemPoolSetAccess(pool, &access, 1));
    expect_number("the access", access_to(pool, peer), flags);
  }
}

CONFORMANCE_TEST(MemPool, ExportsAFileDescriptor, covers("hipMemPoolExportToShareableHandle"),
                 promises("hipMemPoolExportToShareableHandle gives an open descriptor for a pool "
                          "of that handle type.",
                          hip_api("hipMemPoolExportToShareableHandle"))) {
  const Pool pool(pool_properties(hipMemHandleTypePosixFileDescriptor));
  int descriptor = -1;
  REQUIRE_HIP(
      hipMemPoolExportToShareableHandle(&descriptor, pool, hipMemHandleTypePosixFileDescriptor, 0));
  remove_file_behind(descriptor);
  expect_number("whether the descriptor is open", fcntl(descriptor, F_GETFD) != -1, 1);
}

}  // namespace
}  // namespace hipcts
