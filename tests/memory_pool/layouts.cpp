#include <deque>

#include "common/check/usable.h"
#include "common/hip/bytes.h"
#include "common/hip/memory_capabilities.h"
#include "tests/memory_pool/pool.h"

// Pools that hold many allocations of unequal sizes, against a model.
namespace hipcts {
namespace {

// An allocation is marked at both ends, with this many bytes or half of all that it has.
constexpr std::size_t kMark = 64;
constexpr std::size_t kMostAllocations = 12;

struct LiveAllocation {
  char* address;
  std::size_t size;
  const Pool* pool;
  const Stream* stream;  // the only one that uses it now
  std::size_t marks;     // where they come from

  std::size_t mark_size() const { return std::min(kMark, (size + 1) / 2); }
  // A single byte has room for one mark.
  std::vector<char*> ends() const {
    if (size < 2 * mark_size()) return {address};
    return {address, address + size - mark_size()};
  }
};

// Marks are written and read back in stream order, so a pool is seldom waited for.
class RandomAllocations {
 public:
  RandomAllocations(std::size_t stream_count, std::size_t steps)
      : marks_(random_values<std::uint8_t>(2 * kMark * steps, 1)),
        marks_on_device_(marks_),
        read_back_(marks_.size()),
        want_(marks_.size(), kPoison) {
    while (streams_.size() < stream_count) streams_.emplace_back(hipStreamNonBlocking);
  }

  void step() {
    const std::uint64_t choice = random_.below(100);
    const Pool& pool = pools_[random_.below(pools_.size())];
    if (live_.empty() || (choice < 48 && live_.size() < kMostAllocations)) {
      allocate(pool);
    } else if (choice < 84) {
      free(random_.below(live_.size()));
    } else if (choice < 90) {
      LiveAllocation& allocation = live_[random_.below(live_.size())];
      allocation.stream->synchronize();
      allocation.stream = &any_stream();
    } else if (choice < 94) {
      REQUIRE_HIP(hipMemPoolTrimTo(pool, random_.below(2) * random_size()));
    } else if (choice < 97) {
      set_bytes(pool, hipMemPoolAttrReleaseThreshold, random_.below(3) * 48 * kMiB);
    } else {
      expect_counts_cover_the_model(pool);
    }
  }

  void finish() {
    while (!live_.empty()) free(0);
    synchronize();
    expect_values("marks read back before each free", read_back_.read(), want_);
    for (const Pool& pool : pools_) {
      expect_number("the memory in use at the end", pool.used(), 0);
      REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
      expect_number("the reserved memory after the last trim", pool.reserved(), 0);
    }
  }

 private:
  const Stream& any_stream() { return streams_[random_.below(streams_.size())]; }

  // Up to 32 MiB, with every magnitude as likely. Some sizes recur, so that blocks are reused.
  std::size_t random_size() {
    if (!sizes_.empty() && random_.below(4) == 0) return random_.pick(sizes_);
    const std::size_t least = std::size_t{1} << random_.below(25);
    return sizes_.emplace_back(least + random_.below(least));
  }

  void allocate(const Pool& pool) {
    const Stream& stream = any_stream();
    const std::size_t size = random_size();
    const LiveAllocation made{static_cast<char*>(pool.allocate(size, stream)), size, &pool, &stream,
                              std::exchange(next_marks_, next_marks_ + 2 * kMark)};
    expect_multiple("the address", reinterpret_cast<std::uintptr_t>(made.address), 256);
    for (const LiveAllocation& other : live_) {
      if (made.address < other.address + other.size && other.address < made.address + size)
        throw Failure(
            fmt::format("{} new bytes overlap a live allocation of {}", size, other.size));
    }
    std::size_t mark = made.marks;
    for (char* const end : made.ends()) {
      REQUIRE_HIP(hipMemcpyAsync(end, marks_on_device_.data() + mark, made.mark_size(),
                                 hipMemcpyDeviceToDevice, stream));
      mark += kMark;
    }
    live_.push_back(made);
  }

  void free(std::size_t index) {
    const LiveAllocation freed = live_[index];
    live_.erase(std::next(live_.begin(), index));
    std::size_t mark = freed.marks;
    for (char* const end : freed.ends()) {
      REQUIRE_HIP(hipMemcpyAsync(read_back_.data() + mark, end, freed.mark_size(),
                                 hipMemcpyDeviceToDevice, *freed.stream));
      std::copy_n(&marks_[mark], freed.mark_size(), &want_[mark]);
      mark += kMark;
    }
    REQUIRE_HIP(hipFreeAsync(freed.address, *freed.stream));
  }

  // A pool may round sizes up.
  void expect_counts_cover_the_model(const Pool& pool) const {
    synchronize();
    std::size_t asked = 0;
    for (const LiveAllocation& allocation : live_) {
      if (allocation.pool == &pool) asked += allocation.size;
    }
    expect_at_least("the memory in use", pool.used(), asked);
    expect_at_least("the reserved memory", pool.reserved(), pool.used());
  }

  Random random_;
  reference::Bytes marks_;
  Buffer<std::uint8_t> marks_on_device_;
  Buffer<std::uint8_t> read_back_;
  reference::Bytes want_;
  std::size_t next_marks_ = 0;
  std::vector<std::size_t> sizes_;
  std::deque<Stream> streams_;
  std::vector<Pool> pools_ = std::vector<Pool>(2);
  std::vector<LiveAllocation> live_;
};

CONFORMANCE_TABLE(RandomPools) {
  for (const auto& [name, streams] : {std::pair{"InOneStream", 1}, {"InThreeStreams", 3}}) {
    add_test("RandomPool", std::string("KeepsAllocationsApart") + name,
             {covers("hipMallocFromPoolAsync", "hipFreeAsync", "hipMemPoolTrimTo"),
              from_level(Level::standard),
              promises("Through random frees, trims and thresholds, allocations of any size keep "
                       "their bytes, and their pools count them.",
                       hip_api("hipMallocFromPoolAsync") + hip_api("hipMemPoolAttr"))},
             [stream_count = streams] {
               const int steps = by_level(0, 200, 3000);
               RandomAllocations allocations(stream_count, steps);
               for (int step = 0; step < steps; ++step) {
                 SCOPED_TRACE(fmt::format("step {}", step));
                 allocations.step();
               }
               allocations.finish();
             });
  }
}

// Pools take memory in chunks of a power of two, and may add a little to each allocation. So one of
// these sizes makes the next allocation start just where a chunk does.
void expect_serves_allocations_around(std::size_t boundary) {
  const Stream stream;
  for (const std::size_t size : {boundary - 512, boundary, boundary + 256, boundary - 256}) {
    SCOPED_TRACE(fmt::format("a first allocation of {:#x} bytes", size));
    const Pool pool;
    void* const first = pool.allocate(size, stream);
    void* const next = pool.allocate(5000, stream);
    stream.synchronize();
    expect_usable(first, size);
    expect_usable(next, 5000);
    free_and_wait(next, stream);
    free_and_wait(first, stream);
    expect_number("the memory in use", pool.used(), 0);
    REQUIRE_HIP(hipMemPoolTrimTo(pool, 0));
    expect_number("the reserved memory", pool.reserved(), 0);
  }
}

CONFORMANCE_TABLE(ChunkBoundaries) {
  for (const std::size_t mebibytes : {2, 32, 64}) {
    add_test("MemPool", fmt::format("ServesAnAllocationAfterAbout{}MiB", mebibytes),
             {covers("hipMallocFromPoolAsync", "hipFreeAsync"), from_level(Level::standard),
              promises("After an allocation of about a power of two, the next one is usable, and a "
                       "trim releases both once they are freed.",
                       hip_api("hipMallocFromPoolAsync") + hip_api("hipMemPoolTrimTo"))},
             [mebibytes] { expect_serves_allocations_around(mebibytes * kMiB); });
  }
}

CONFORMANCE_TEST(MemPool, AllocationIsOneRangeThroughout,
                 covers("hipMallocFromPoolAsync", "hipMemGetAddressRange"),
                 from_level(Level::standard),
                 promises("hipMemGetAddressRange gives the start of a large allocation from a pool "
                          "for any address in it.",
                          hip_api("hipMemGetAddressRange"))) {
  constexpr std::size_t kLarge = 100 * kMiB;
  const Stream stream;
  const Pool pool;
  void* const memory = pool.allocate(kLarge, stream);
  stream.synchronize();
  for (const std::size_t offset : {std::size_t{0}, kMiB, kLarge / 2, kLarge - 1}) {
    hipDeviceptr_t base{};
    std::size_t size = 0;
    REQUIRE_HIP(hipMemGetAddressRange(&base, &size, to_deviceptr(offset_by(memory, offset))));
    expect_address(fmt::format("the base for offset {}", offset), from_deviceptr(base), memory);
  }
  free_and_wait(memory, stream);
}

}  // namespace
}  // namespace hipcts
