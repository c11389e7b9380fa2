#include <map>
#include <mutex>

#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "common/platform/errors.h"

namespace hipcts {
namespace {

constexpr int kThreads = 10;

// The comment on hipSetDevice lets several host threads use one device.
const Citation kThreadsShareADevice = hip_api("hipFree") + hip_api("hipSetDevice");

// A bare allocation that holds known bytes.
struct KnownAllocation {
  KnownAllocation(std::size_t size, std::uint64_t stream)
      : bytes(random_values<unsigned char>(size, stream)), memory(allocate_device_memory(size)) {
    REQUIRE_HIP(hipMemcpy(memory, bytes.data(), size, hipMemcpyHostToDevice));
  }

  char* address() const { return static_cast<char*>(memory.get()); }

  void expect_intact(std::source_location where = std::source_location::current()) const {
    expect_values("bytes of a live allocation", read_bytes(memory, bytes.size()), bytes, where);
  }

  std::vector<unsigned char> bytes;
  DeviceMemory memory;
};

CONFORMANCE_TEST(Free, WorksOnAnotherThreadThanTheAllocatingOne, covers("hipFree"),
                 promises("hipFree frees memory that a thread allocated before it ended.",
                          kThreadsShareADevice)) {
  std::vector<DeviceMemory> allocations(kThreads);
  on_threads(kThreads, [&](int i) { allocations[i] = allocate_device_memory(4096 + i); });
  std::vector<void*> addresses(allocations.begin(), allocations.end());
  on_threads(kThreads, [&](int i) { EXPECT_HIP_SUCCESS(hipFree(allocations[i].release())); });
  for (void* address : addresses) expect_not_allocated(address);
}

CONFORMANCE_TEST(
    Free, WaitsForRunningKernels, covers("hipFree"),
    promises("hipFree returns only when the device's streams have finished their work.",
             hip_api("hipFree"))) {
  DeviceMemory memory = allocate_device_memory(4096);
  const HeldStream held;
  held.expect_blocks("hipFree", [&] { REQUIRE_HIP(hipFree(memory.release())); });
}

// The kernel is released only after the query returns, as a program that polls a stream would.
CONFORMANCE_TEST(
    Free, LetsOtherThreadsQueryWhileItWaits, covers("hipFree", "hipStreamQuery"),
    promises("hipStreamQuery returns while another thread waits for the device in hipFree.",
             hip_api("hipStreamQuery")),
    from_level(Level::standard)) {
  DeviceMemory memory = allocate_device_memory(4096);
  const Stream idle(hipStreamNonBlocking);
  const HeldStream held;
  BackgroundCall freeing([&] { REQUIRE_HIP(hipFree(memory.release())); });
  freeing.wait_until_started();
  for (int attempt = 0; attempt < 10 && !::testing::Test::HasFailure(); ++attempt) {
    held.linger();
    held.expect_does_not_block("hipStreamQuery of another stream", [&] {
      EXPECT_HIP_ERROR(hipStreamQuery(idle), hipSuccess, hipErrorNotReady);
    });
  }
  held.release();
  freeing.join();
}

// Every thread's allocations, so that each new one can be checked against them all.
class LiveRanges {
 public:
  void add(const KnownAllocation& allocation) {
    const std::lock_guard lock(mutex_);
    const char* begin = allocation.address();
    const char* end = begin + allocation.bytes.size();
    for (const auto& [other_begin, other_end] : ranges_) {
      EXPECT_TRUE(end <= other_begin || other_end <= begin)
          << show(begin) << " to " << show(end) << " overlaps the live " << show(other_begin);
    }
    ranges_.emplace(begin, end);
  }

  void remove(const KnownAllocation& allocation) {
    const std::lock_guard lock(mutex_);
    ranges_.erase(allocation.address());
  }

 private:
  std::mutex mutex_;
  std::map<const char*, const char*> ranges_;
};

CONFORMANCE_TEST(
    Free, LeavesOtherAllocationsApartAndIntact, covers("hipMalloc", "hipFree"),
    promises(
        "While ten threads allocate and free, live allocations never overlap and keep their bytes.",
        kThreadsShareADevice)) {
  LiveRanges live;
  on_threads(kThreads, [&](int thread) {
    Random random(thread);
    std::vector<KnownAllocation> mine;
    for (int step = 0; step < by_level(6, 40, 2000); ++step) {
      live.add(mine.emplace_back(1 + random.below(1 << random.below(19)), random.bits()));
      if (mine.size() < 4) continue;
      std::swap(mine[random.below(mine.size())], mine.back());
      mine.back().expect_intact();
      live.remove(mine.back());
      mine.pop_back();
    }
    for (const KnownAllocation& allocation : mine) {
      allocation.expect_intact();
      live.remove(allocation);
    }
  });
}

CONFORMANCE_TEST(Free, GivesMemoryBack, covers("hipFree"),
                 promises("Freed memory can be allocated again, so threads can take more than the "
                          "device has in turn.",
                          hip_api("hipFree")),
                 from_level(Level::standard), runs_alone("exhausts_memory")) {
  const std::size_t total = device_properties().totalGlobalMem;
  const std::size_t piece = total / 256;
  on_threads(kThreads, [&](int) {
    for (std::size_t passed = 0; passed <= total / kThreads; passed += piece) {
      EXPECT_HIP_SUCCESS(hipFree(allocate_device_memory(piece).release()));
    }
  });
}

CONFORMANCE_TEST(
    Free, AcceptsNullOnEveryThread, covers("hipFree"),
    promises("hipFree of null succeeds on ten threads at once, and harms no allocation.",
             hip_api("hipFree"))) {
  const KnownAllocation other(256, 0);
  on_threads(kThreads, [](int) { EXPECT_HIP_SUCCESS(hipFree(nullptr)); });
  other.expect_intact();
}

CONFORMANCE_TEST(
    Free, RefusesASecondFree, covers("hipFree"),
    promises("hipFree returns an error for memory that another thread has already freed.",
             hip_api("hipFree") + cuda_api("cudaFree"))) {
  void* const address = allocate_device_memory(4096).release();
  EXPECT_HIP_SUCCESS(hipFree(address));
  on_thread([&] { EXPECT_HIP_ERROR(hipFree(address), errors::invalid_free()); });
}

CONFORMANCE_TEST(
    Free, RefusesPlainHostAddresses, covers("hipFree"),
    promises("hipFree returns an error for an address on the stack, on the heap or in no mapping.",
             hip_api("hipFree"))) {
  int on_stack = 0;
  std::vector<int> on_heap(1000);
  EXPECT_HIP_ERROR(hipFree(&on_stack), errors::invalid_free());
  EXPECT_HIP_ERROR(hipFree(on_heap.data()), errors::invalid_free());
  EXPECT_HIP_ERROR(hipFree(reinterpret_cast<void*>(0x1000)), errors::invalid_free());
}

CONFORMANCE_TEST(Free, RefusesPinnedMemory, covers("hipFree"),
                 promises("hipFree returns an error for memory from hipHostMalloc.",
                          hip_api("hipFree"))) {
  PinnedMemory pinned;
  REQUIRE_HIP(hipHostMalloc(pinned.out(), 4096, hipHostMallocDefault));
  if (!EXPECT_HIP_ERROR(hipFree(pinned), errors::invalid_free())) pinned.release();
}

// A runtime that accepts these has a damaged view of its memory afterwards.
CONFORMANCE_TEST(
    Free, RefusesAddressesInsideAnAllocation, covers("hipFree"),
    promises(
        "hipFree returns an error for an address past an allocation's start, and leaves its bytes.",
        hip_api("hipFree") + cuda_api("cudaFree")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  for (const int offset : {1, 16, 4096, 8191}) {
    SCOPED_TRACE(fmt::format("offset {} of 8192", offset));
    KnownAllocation allocation(8192, offset);
    if (EXPECT_HIP_ERROR(hipFree(allocation.address() + offset), errors::invalid_free())) {
      allocation.expect_intact();
    } else {
      allocation.memory.release();
    }
  }
}

}  // namespace
}  // namespace hipcts
