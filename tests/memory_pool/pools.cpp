#include <fcntl.h>

#include "common/check/usable.h"
#include "common/hip/bytes.h"
#include "common/hip/devices.h"
#include "common/hip/memory_capabilities.h"
#include "tests/memory_pool/pool.h"

// A pool's attributes, and its place on a device. The promises are hip_runtime_api.h's.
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

CONFORMANCE_TEST(MemPool, StartsEmptyWithEveryPolicyOn,
                 covers("hipMemPoolCreate", "hipMemPoolGetAttribute")) {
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

CONFORMANCE_TEST(MemPool, SetsOneAttributeOfOnePool,
                 covers("hipMemPoolSetAttribute", "hipMemPoolGetAttribute")) {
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

CONFORMANCE_TEST(MemPool, CountsMemoryInUse,
                 covers("hipMemPoolGetAttribute", "hipMallocFromPoolAsync", "hipFreeAsync")) {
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

CONFORMANCE_TEST(MemPool, KeepsAWatermarkOfUsedMemory,
                 covers("hipMemPoolGetAttribute", "hipMemPoolSetAttribute")) {
  expect_keeps_watermark(hipMemPoolAttrUsedMemHigh);
}

CONFORMANCE_TEST(MemPool, KeepsAWatermarkOfReservedMemory,
                 covers("hipMemPoolGetAttribute", "hipMemPoolSetAttribute")) {
  expect_keeps_watermark(hipMemPoolAttrReservedMemHigh);
}

// Memory above the threshold goes back "on the next call to stream, event or context synchronize".
CONFORMANCE_TABLE(ReleaseThreshold) {
  const std::pair<const char*, void (*)(const Stream&)> waits[] = {
      {"Stream", [](const Stream& stream) { stream.synchronize(); }},
      {"Device", [](const Stream&) { synchronize(); }},
      {"Event",
       [](const Stream& stream) {
         const Event event;
         event.record(stream);
         event.synchronize();
       }},
  };
  for (const auto& wait : waits) {
    add_test("MemPool", fmt::format("ReleasesFreedMemoryOnAWaitForThe{}", wait.first),
             {covers("hipFreeAsync")}, [wait] {
               const Stream stream;
               const Pool pool;
               REQUIRE_HIP(hipFreeAsync(pool.allocate(kSize, stream), stream));
               wait.second(stream);
               expect_number("the reserved memory", pool.reserved(), 0);
             });
  }
}

CONFORMANCE_TEST(MemPool, ReusesMemoryBelowItsThreshold, covers("hipMemPoolSetAttribute")) {
  const Stream stream;
  const Pool pool;
  pool.keep_freed_memory();
  free_and_wait(pool.allocate(16 * kSize, stream), stream);
  const std::uint64_t reserved = pool.reserved();
  expect_at_least("the reserved memory", reserved, 16 * kSize);
  for (int round = 0; round < 4; ++round) free_and_wait(pool.allocate(16 * kSize, stream), stream);
  expect_number("the reserved memory after more rounds", pool.reserved(), reserved);
}

CONFORMANCE_TEST(MemPool, KeepsAThresholdFromBeforeItsFirstAllocation,
                 covers("hipMemPoolSetAttribute")) {
  const Stream stream;
  const Pool pool;
  pool.keep_freed_memory();
  free_and_wait(pool.allocate(64 * kSize, stream), stream);
  expect_at_least("the reserved memory", pool.reserved(), 64 * kSize);
}

// Two large allocations, freed and still reserved.
void fill_and_free(const Pool& pool, hipStream_t stream) {
  void* const first = pool.allocate(32 * kSize, stream);
  pool.keep_freed_memory();
  free_and_wait(pool.allocate(32 * kSize, stream), stream);
  free_and_wait(first, stream);
  expect_at_least("the reserved memory before the trim", pool.reserved(), 64 * kSize);
}

CONFORMANCE_TEST(MemPoolTrimTo, ReleasesFreedMemory, covers("hipMemPoolTrimTo")) {
  const Stream stream;
  const Pool pool;
  fill_and_free(pool, stream);
  REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
  expect_number("the reserved memory", pool.reserved(), 0);
}

// "If the pool has less than min_bytes_to_hold reserved, then the TrimTo operation is a no-op."
CONFORMANCE_TEST(MemPoolTrimTo, SparesAPoolBelowTheSize, covers("hipMemPoolTrimTo")) {
  const Stream stream;
  const Pool pool;
  fill_and_free(pool, stream);
  const std::uint64_t reserved = pool.reserved();
  for (const std::uint64_t least : {k4GiB, reserved + 1}) {
    REQUIRE_HIP(hipMemPoolTrimTo(pool, least));
    expect_number("the reserved memory", pool.reserved(), reserved);
  }
}

CONFORMANCE_TEST(MemPoolTrimTo, SparesLiveAllocations, covers("hipMemPoolTrimTo")) {
  const Stream stream;
  const Pool pool;
  const auto bytes = random_values<std::uint8_t>(10'000);
  void* const live = pool.allocate(bytes.size(), stream);
  fill_and_free(pool, stream);
  write_bytes(live, bytes);
  REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
  expect_values("bytes of a live allocation", read_bytes(live, bytes.size()), bytes);
  free_and_wait(live, stream);
}

CONFORMANCE_TEST(MemPool, StaysWithinItsMaximumSize,
                 covers("hipMemPoolCreate", "hipMallocFromPoolAsync")) {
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

CONFORMANCE_TEST(CurrentPool, IsTheDefaultOneAtFirst,
                 covers("hipDeviceGetMemPool", "hipDeviceGetDefaultMemPool")) {
  auto* const want = default_pool();
  expect_address("the current pool", current_pool(), want);
}

CONFORMANCE_TEST(CurrentPool, ServesMallocAsync,
                 covers("hipDeviceSetMemPool", "hipDeviceGetMemPool", "hipMallocAsync")) {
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

// "The memory pool must be local to the specified device."
CONFORMANCE_TEST(CurrentPool, CannotBeThatOfAnotherDevice, covers("hipDeviceSetMemPool")) {
  auto* const own = default_pool();
  hipMemPool_t foreign = nullptr;
  REQUIRE_HIP(hipDeviceGetDefaultMemPool(&foreign, other_device()));
  if (!EXPECT_HIP_ERROR(hipDeviceSetMemPool(settings().device, foreign), hipErrorInvalidValue,
                        hipErrorInvalidDevice)) {
    REQUIRE_HIP(hipDeviceSetMemPool(settings().device, own));
  }
  expect_address("the current pool", current_pool(), own);
}

CONFORMANCE_TEST(MemPoolDestroy, MakesTheDefaultPoolCurrentAgain, covers("hipMemPoolDestroy")) {
  Pool pool;
  REQUIRE_HIP(hipDeviceSetMemPool(settings().device, pool));
  REQUIRE_HIP(hipMemPoolDestroy(pool.release()));
  expect_address("the current pool", current_pool(), default_pool());
}

CONFORMANCE_TEST(MemPoolDestroy, SparesLiveAllocations, covers("hipMemPoolDestroy"),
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
CONFORMANCE_TEST(MemPoolDestroy, RefusesTheDefaultPool, covers("hipMemPoolDestroy"),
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
                 covers("hipMemPoolGetAccess", "hipMemPoolSetAccess")) {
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
                 covers("hipMemPoolSetAccess", "hipMemPoolGetAccess")) {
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

CONFORMANCE_TEST(MemPoolAccess, APeerCanLoseIt,
                 covers("hipMemPoolSetAccess", "hipMemPoolGetAccess")) {
  const int peer = require_peer();
  const Pool pool;
  for (const hipMemAccessFlags flags :
       {hipMemAccessFlagsProtReadWrite, hipMemAccessFlagsProtNone}) {
    const hipMemAccessDesc access{location_of(peer), flags};
    REQUIRE_HIP(hipMemPoolSetAccess(pool, &access, 1));
    expect_number("the access", access_to(pool, peer), flags);
  }
}

CONFORMANCE_TEST(MemPool, ExportsAFileDescriptor, covers("hipMemPoolExportToShareableHandle")) {
  const Pool pool(pool_properties(hipMemHandleTypePosixFileDescriptor));
  int descriptor = -1;
  REQUIRE_HIP(
      hipMemPoolExportToShareableHandle(&descriptor, pool, hipMemHandleTypePosixFileDescriptor, 0));
  expect_number("whether the descriptor is open", fcntl(descriptor, F_GETFD) != -1, 1);
}

}  // namespace
}  // namespace hipcts
