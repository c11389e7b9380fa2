#include "common/check/leaks.h"

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

#include "common/hip/device.h"
#include "common/hip/handles.h"
#include "common/hip/memory_capabilities.h"
#include "common/program/calls.h"
#include "common/program/outcome.h"
#include "common/program/settings.h"

namespace hipcts {
namespace {

constexpr std::int64_t kSmallestPage = 4096;
// Half of the smallest block that malloc hands out.
constexpr std::int64_t kHeapBytesPerCycle = 16;
constexpr unsigned kLongWindowFactor = 16;
constexpr const char* kHeap = "host heap";

// Runtimes carve small allocations out of blocks of 2 MiB, and hipMemGetInfo counts whole blocks.
// What can be allocated without lowering its answer is free as well.
std::int64_t free_device_bytes_to_the_page() {
  constexpr std::size_t kMostPieces = 512;
  const HarnessCalls harness_calls;
  synchronize();
  const std::size_t in_whole_blocks = free_device_bytes();
  std::size_t within_blocks = 0;
  std::vector<DeviceMemory> pieces;
  for (std::size_t size = kMiB; size >= kSmallestPage && pieces.size() < kMostPieces;) {
    const std::size_t before = free_device_bytes();
    DeviceMemory piece = allocate_device_memory(size);
    if (free_device_bytes() < before) {
      size /= 2;
    } else {
      within_blocks += size;
      pieces.push_back(std::move(piece));
    }
  }
  return in_whole_blocks + within_blocks;
}

auto heap_statistics() {
#if __GLIBC_PREREQ(2, 33)
  return mallinfo2();
#else
  return mallinfo();
#endif
}

// glibc counts the freed blocks in a thread's cache as in use. A full cache is always the same
// size.
void fill_malloc_cache() {
  constexpr std::size_t kLargestCached = 1032;
  for (std::size_t size = 24; size <= kLargestCached; size += 16) {
    void* volatile blocks[16];
    for (void* volatile& block : blocks) block = std::malloc(size);
    for (void* block : blocks) std::free(block);
  }
}

// Running, or waiting for a core. The caller is one.
int runnable_threads() {
  int count = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string stat;
    std::getline(std::ifstream(thread.path() / "stat"), stat);
    if (stat.find(") R ") != std::string::npos) ++count;
  }
  return count;
}

// The runtime's threads free things after a wait has ended, and on a busy machine much later. So
// this reads until they sleep and the answer repeats, or gives up on one that spins.
std::int64_t heap_bytes() {
  constexpr int kMostReadings = 50;
  synchronize();
  std::int64_t bytes = -1;
  for (int reading = 0; reading < kMostReadings; ++reading) {
    const bool others_sleep = runnable_threads() <= 1;
    fill_malloc_cache();
    const auto heap = heap_statistics();
    const std::int64_t before = std::exchange(bytes, heap.uordblks + heap.hblkhd);
    if (others_sleep && bytes == before) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return bytes;
}

// Leaves out the heap's own growth, so that one leak is reported once.
std::int64_t mapped_bytes() {
  std::int64_t pages = 0;
  if (!(std::ifstream("/proc/self/statm") >> pages)) throw HarnessError("cannot read /proc/self");
  return pages * sysconf(_SC_PAGESIZE) - reinterpret_cast<std::intptr_t>(sbrk(0)) -
         heap_statistics().hblkhd;
}

std::int64_t entries_in(const char* folder) {
  return std::distance(std::filesystem::directory_iterator(folder), {});
}

std::vector<Gauge> gauges_of_process(std::int64_t least_heap_growth) {
  return {
      {.resource = "device memory",
       .unit = "bytes",
       .read = [] { return -free_device_bytes_to_the_page(); },
       .least_growth = kSmallestPage,
       .is_shared = true},
      {kHeap, "bytes", heap_bytes, least_heap_growth},
      {"address space", "bytes", mapped_bytes, kSmallestPage},
      {"file descriptors", "open", [] { return entries_in("/proc/self/fd"); }},
      {"threads", "running", [] { return entries_in("/proc/self/task"); }},
  };
}

// One gauge's windows so far. It allocates nothing while they run, since the heap is watched.
class GaugeHistory {
 public:
  explicit GaugeHistory(const Gauge& gauge) : gauge_(gauge) { growths_.reserve(kWindowsToLeak); }

  bool leaks() const { return growths_.size() == kWindowsToLeak; }
  bool is_judged() const { return leaks() || flat_windows_ == kWindowsToBeFlat; }
  void start() { last_ = gauge_.read(); }

  void add_window(std::chrono::steady_clock::duration length) {
    const std::int64_t before = std::exchange(last_, gauge_.read());
    const std::int64_t growth = last_ - before;
    if (growth >= gauge_.least_growth && (!gauge_.is_shared || stands_still_for(length))) {
      growths_.push_back(growth);
    } else {
      ++flat_windows_;
    }
  }

  Leak leak(unsigned window) {
    std::ranges::sort(growths_);
    return {gauge_.resource, gauge_.unit, double(growths_[growths_.size() / 2]) / window};
  }

 private:
  bool stands_still_for(std::chrono::steady_clock::duration length) {
    std::this_thread::sleep_for(length);
    const std::int64_t before = std::exchange(last_, gauge_.read());
    return last_ == before;
  }

  const Gauge& gauge_;
  std::int64_t last_ = 0;
  std::vector<std::int64_t> growths_;
  unsigned flat_windows_ = 0;
};

// Two things take heap slowly and then stop: the ring of 64 signals that AMD's runtime has for each
// stream, which keeps the commands that used them, and the malloc caches of the runtime's threads.
bool may_be_slow_caches(const std::vector<Leak>& leaks, unsigned cycles) {
  constexpr unsigned kCyclesToFillRings = 128;
  constexpr double kBytesInCaches = 64 * 1024;
  if (leaks.size() != 1 || leaks[0].resource != kHeap) return false;
  return cycles < kCyclesToFillRings || leaks[0].per_cycle * cycles < kBytesInCaches;
}

void report_leaks(const std::vector<Leak>& leaks, unsigned cycles, std::source_location where) {
  count_values_checked(cycles);
  for (const Leak& leak : leaks) {
    fail(fmt::format("leak of {}: {:.{}f} more {} after each cycle, through {} cycles",
                     leak.resource, leak.per_cycle, leak.per_cycle < 1 ? 2 : 0, leak.unit, cycles),
         where);
  }
}

}  // namespace

std::vector<Leak> find_leaks(const std::vector<Gauge>& gauges, unsigned window,
                             const std::function<void()>& cycle) {
  const auto run_window = [&] {
    const auto start = std::chrono::steady_clock::now();
    for (unsigned i = 0; i < window; ++i) cycle();
    return std::chrono::steady_clock::now() - start;
  };
  std::vector<GaugeHistory> histories(gauges.begin(), gauges.end());
  run_window();
  for (GaugeHistory& history : histories) history.start();
  while (!std::ranges::all_of(histories, &GaugeHistory::is_judged)) {
    const auto length = run_window();
    for (GaugeHistory& history : histories) {
      if (!history.is_judged()) history.add_window(length);
    }
  }
  std::vector<Leak> leaks;
  for (GaugeHistory& history : histories) {
    if (history.leaks()) leaks.push_back(history.leak(window));
  }
  return leaks;
}

void expect_no_leak(unsigned window, const Cycle& cycle, std::source_location where) {
  unsigned count = 0;
  const auto search = [&](unsigned length) {
    for (;; length *= 2) {
      std::vector<Leak> leaks = find_leaks(gauges_of_process(kHeapBytesPerCycle * length), length,
                                           [&] { cycle(count++); });
      if (!may_be_slow_caches(leaks, count)) return leaks;
    }
  };
  std::vector<Leak> leaks = search(window);
  if (leaks.empty() && settings().level == Level::exhaustive) {
    leaks = search(kLongWindowFactor * window);
  }
  report_leaks(leaks, count, where);
}

void expect_no_large_leak(const Cycle& cycle, std::source_location where) {
  unsigned count = 0;
  const std::vector<Leak> leaks =
      find_leaks(gauges_of_process(kSmallestPage), 1, [&] { cycle(count++); });
  report_leaks(leaks, count, where);
}

}  // namespace hipcts
