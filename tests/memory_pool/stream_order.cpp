#include "common/check/usable.h"
#include "common/hip/any_stream.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "tests/memory_pool/pool.h"

// Allocating and freeing in the order of a stream.
namespace hipcts {
namespace {

constexpr std::size_t kBytes = 8192;

using Allocate = std::function<void*(std::size_t size, hipStream_t stream)>;

void* malloc_async(std::size_t size, hipStream_t stream) {
  void* memory = poisoned<void*>();
  REQUIRE_HIP(hipMallocAsync(&memory, size, stream));
  require_address("hipMallocAsync", memory);
  return memory;
}

// Nothing waits until the end, so later rounds may get the memory that earlier ones have freed.
void expect_serves_work(const Allocate& allocate, hipStream_t stream) {
  const std::vector<std::size_t> sizes{4, 260, 4096, 4100, 65540, 260, 4, 65540};
  const std::size_t total = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  auto bytes = random_values<std::uint8_t>(total);
  const Buffer<std::uint8_t> in(bytes);
  const Buffer<std::uint8_t> out(total);
  std::size_t offset = 0;
  for (const std::size_t size : sizes) {
    void* const memory = allocate(size, stream);
    void* const other = allocate(size, stream);
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(memory), 256);
    REQUIRE_HIP(hipMemcpyAsync(memory, in.data() + offset, size, hipMemcpyDeviceToDevice, stream));
    REQUIRE_HIP(hipMemsetAsync(other, 0, size, stream));
    enqueue_scramble(memory, size, stream);
    REQUIRE_HIP(hipMemcpyAsync(out.data() + offset, memory, size, hipMemcpyDeviceToDevice, stream));
    REQUIRE_HIP(hipFreeAsync(memory, stream));
    REQUIRE_HIP(hipFreeAsync(other, stream));
    offset += size;
  }
  REQUIRE_HIP(hipStreamSynchronize(stream));
  scramble(bytes);
  expect_values("bytes that passed through the allocations", out.read(), bytes);
}

// What lies between a free in a held stream and an allocation in another stream.
enum class Between { nothing, trim, earlier_event, later_event };

// The held stream has yet to read the memory that it has freed, so nobody may overwrite it.
void expect_pending_free_is_safe(Between between, unsigned policies) {
  SCOPED_TRACE(fmt::format("reuse policies {:03b}", policies));
  const auto bytes = random_values<std::uint8_t>(kBytes);
  const Buffer<std::uint8_t> out(kBytes);
  const Stream first(hipStreamNonBlocking);
  const auto second = separate_stream();
  const Event event;
  const Pool pool;
  for (std::size_t i = 0; i < kReusePolicies.size(); ++i) {
    int enabled = policies >> i & 1;
    REQUIRE_HIP(hipMemPoolSetAttribute(pool, kReusePolicies[i], &enabled));
  }
  void* const memory = pool.allocate(kBytes, first);
  first.synchronize();
  write_bytes(memory, bytes);

  void* other = nullptr;
  if (between == Between::earlier_event) event.record(first);
  {
    const HeldStream held(first);
    REQUIRE_HIP(hipMemcpyAsync(out.data(), memory, kBytes, hipMemcpyDeviceToDevice, first));
    REQUIRE_HIP(hipFreeAsync(memory, first));
    // The second stream goes first if it can. It may be made to wait, and behind a later event
    // must.
    const std::jthread releaser([&](const std::stop_token& second_is_done) {
      held.linger();
      if (between != Between::later_event) {
        eventually([&] { return second_is_done.stop_requested(); }, std::chrono::seconds{1});
      }
      held.release();
    });
    if (between == Between::later_event) event.record(first);
    if (between == Between::trim) {
      REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
    } else if (between != Between::nothing) {
      REQUIRE_HIP(hipStreamWaitEvent(second, event, 0));
    }
    other = pool.allocate(kBytes, second);
    REQUIRE_HIP(hipMemsetAsync(other, 0, kBytes, second));
    REQUIRE_HIP(hipStreamSynchronize(second));
  }
  synchronize();
  expect_values("bytes read before the free", out.read(), bytes);
  expect_all("bytes of the second allocation", read_bytes(other, kBytes), 0);
  free_and_wait(other, second);
}

CONFORMANCE_TABLE(StreamOrderedAllocations) {
  add_test_per_stream_kind(
      "MallocAsync", "ServesWork", covers("hipMallocAsync", "hipFreeAsync"),
      promises("Memory from hipMallocAsync is aligned to 256 bytes, and usable in its stream until "
               "hipFreeAsync.",
               hip_api("hipMallocAsync") + cuda_guide("Device Memory Accesses")),
      [](const AnyStream& stream) {
        const DefaultPoolUse use;
        expect_serves_work(malloc_async, stream);
      });
  add_test_per_stream_kind(
      "MallocFromPoolAsync", "ServesWork", covers("hipMallocFromPoolAsync", "hipFreeAsync"),
      promises("Memory from hipMallocFromPoolAsync is aligned to 256 bytes, and usable in its "
               "stream until hipFreeAsync.",
               hip_api("hipMallocFromPoolAsync") + cuda_guide("Device Memory Accesses")),
      [](const AnyStream& stream) {
        const Pool pool;
        expect_serves_work(std::bind_front(&Pool::allocate, &pool), stream);
      });

  struct PendingFree {
    RowName name;
    Between between;
    const char* safe_from;
  };
  const PendingFree rows[] = {
      {"FromOtherStreams", Between::nothing, "allocations in other streams"},
      {"FromATrim", Between::trim, "hipMemPoolTrimTo"},
      {"FromAStreamBehindAnEarlierEvent", Between::earlier_event,
       "a stream that waits for an earlier event"},
      {"FromAStreamBehindALaterEvent", Between::later_event,
       "a stream that waits for a later event"}};
  for (const PendingFree& row : rows) {
    add_test("FreeAsync", "KeepsMemoryInUse" + row.name,
             {covers("hipFreeAsync", "hipMallocFromPoolAsync"),
              promises(fmt::format("Until its stream reaches hipFreeAsync, memory is safe from {}.",
                                   row.safe_from),
                       hip_api("hipFreeAsync") + hip_api("hipMemPoolAttr")),
              from_row(row.name), from_level(Level::standard)},
             [row] {
               // A bit for each of kReusePolicies.
               for (const unsigned policies : {0b000, 0b001, 0b010, 0b100, 0b111})
                 expect_pending_free_is_safe(row.between, policies);
             });
  }
}

CONFORMANCE_TEST(
    MallocAsync, DoesNotWaitForTheStream, covers("hipMallocAsync", "hipFreeAsync"),
    promises("hipMallocAsync and hipFreeAsync return while their stream has earlier work.",
             hip_api("hipMallocAsync") + hip_api("hipFreeAsync"))) {
  const Stream stream(hipStreamNonBlocking);
  const DefaultPoolUse use;
  // Whatever the runtime sets up on first use may wait for the device.
  void* const first = malloc_async(kBytes, stream);
  {
    const HeldStream held(stream);
    void* memory = nullptr;
    held.expect_does_not_block("hipMallocAsync",
                               [&] { return hipMallocAsync(&memory, kBytes, stream); });
    held.expect_does_not_block("hipFreeAsync", [&] { return hipFreeAsync(memory, stream); });
  }
  free_and_wait(first, stream);
}

CONFORMANCE_TEST(
    MallocAsync, GivesMoreThan4GiB, covers("hipMallocAsync"),
    promises("Both ends of a hipMallocAsync allocation of more than 4 GiB can be used.",
             hip_api("hipMallocAsync")),
    from_level(Level::standard)) {
  require_free_memory(k4GiB);
  const Stream stream;
  const DefaultPoolUse use;
  void* const memory = malloc_async(k4GiB + kMiB, stream);
  expect_usable(memory, k4GiB + kMiB);
  free_and_wait(memory, stream);
}

CONFORMANCE_TEST(MallocAsync, RefusesImpossibleSizes,
                 covers("hipMallocAsync", "hipMallocFromPoolAsync"),
                 promises("hipMallocAsync and hipMallocFromPoolAsync refuse sizes that no machine "
                          "has, and allocation goes on.",
                          hip_api("hipMallocAsync") + hip_api("hipMallocFromPoolAsync")),
                 from_level(Level::standard)) {
  const Stream stream;
  const Pool pool;
  const DefaultPoolUse use;
  const Errors allowed{hipErrorOutOfMemory, hipErrorInvalidValue};
  for (const std::size_t size : kImpossibleSizes) {
    SCOPED_TRACE(fmt::format("{:#x} bytes", size));
    void* memory = nullptr;
    expect_error(hipMallocAsync(&memory, size, stream), allowed, "hipMallocAsync");
    expect_error(hipMallocFromPoolAsync(&memory, size, pool.get(), stream), allowed,
                 "hipMallocFromPoolAsync");
  }
  expect_serves_work(malloc_async, stream);
}

CONFORMANCE_TEST(MallocAsync, GivesDeviceMemory,
                 covers("hipMallocAsync", "hipPointerGetAttributes"),
                 promises("hipPointerGetAttributes describes memory from hipMallocAsync as that of "
                          "the stream's device.",
                          hip_api("hipMallocAsync") + hip_api("hipPointerGetAttributes"))) {
  const Stream stream;
  const DefaultPoolUse use;
  void* const memory = malloc_async(kBytes, stream);
  stream.synchronize();
  auto got = poisoned<hipPointerAttribute_t>();
  REQUIRE_HIP(hipPointerGetAttributes(&got, offset_by(memory, 100)));
  expect_number("the type", memory_type_of(got), hipMemoryTypeDevice);
  expect_number("device", got.device, settings().device);
  expect_address("devicePointer", got.devicePointer, offset_by(memory, 100));
  free_and_wait(memory, stream);
}

CONFORMANCE_TEST(MallocAsync, MemoryOutlivesItsStream,
                 covers("hipMallocFromPoolAsync", "hipFreeAsync"),
                 promises("An allocation can be used, and freed in another stream, after its own "
                          "stream is destroyed.",
                          cuda_guide("Stream Ordered Memory Allocator")),
                 from_level(Level::standard)) {
  const Stream later;
  const Pool pool;
  void* const memory = pool.allocate(kBytes, Stream());
  expect_usable(memory, kBytes);
  free_and_wait(memory, later);
  expect_number("the memory in use", pool.used(), 0);
}

CONFORMANCE_TEST(
    FreeAsync, FreedMemoryOutlivesItsStream, covers("hipFreeAsync"),
    promises("A pool still gives usable memory after the stream of an earlier free is destroyed.",
             hip_api("hipStreamDestroy") + hip_api("hipFreeAsync")),
    from_level(Level::standard)) {
  const Stream later;
  const Pool pool;
  pool.keep_freed_memory();
  {
    const Stream earlier;
    free_and_wait(pool.allocate(kBytes, earlier), earlier);
  }
  void* const memory = pool.allocate(kBytes, later);
  expect_usable(memory, kBytes);
  free_and_wait(memory, later);
}

CONFORMANCE_TEST(FreeAsync, TakesMemoryFromMalloc, covers("hipFreeAsync"),
                 promises("hipFreeAsync frees an allocation that hipMalloc made.",
                          cuda_guide("Stream Ordered Memory Allocator"))) {
  const Stream stream;
  const DefaultPoolUse use;
  void* const memory = allocate_device_memory(kBytes).release();
  free_and_wait(memory, stream);
  expect_not_allocated(memory);
}

// A runtime that does not tell the pool is left with a dangling entry.
CONFORMANCE_TEST(
    Free, TakesMemoryFromAPool, covers("hipFree"),
    promises("hipFree gives an allocation back to its pool, so that a trim releases it.",
             cuda_api("cudaFree") + cuda_guide("Stream Ordered Memory Allocator")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const Stream stream;
  const Pool pool;
  void* const memory = pool.allocate(kBytes, stream);
  expect_usable(memory, kBytes);
  REQUIRE_HIP(hipFree(memory));
  synchronize();
  REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
  expect_number("the reserved memory", pool.reserved(), 0);
  expect_not_allocated(memory);
}

CONFORMANCE_TEST(
    MallocAsync, WorksAsTheFirstCall, covers("hipMallocAsync"),
    promises("hipMallocAsync in hipStreamPerThread starts the runtime, and gives usable memory.",
             hip_api("hipInit") + hip_api("hipMallocAsync")),
    fresh_process(), from_level(Level::standard)) {
  void* memory = nullptr;
  const hipError_t result = hipMallocAsync(&memory, kBytes, hipStreamPerThread);
  if (result == hipErrorNotSupported) require_memory_pools();
  require_success(result, "hipMallocAsync");
  const DefaultPoolUse use;
  synchronize();
  expect_usable(memory, kBytes);
  free_and_wait(memory, hipStreamPerThread);
}

}  // namespace
}  // namespace hipcts
