#include "sim/machine/allocations.h"

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace hipsim {
namespace {

constexpr std::size_t kRememberedFrees = 4096;

struct Ledger {
  std::recursive_mutex mutex;  // an allocator may call munmap, which comes back here
  std::map<std::uint64_t, Allocation> live;
  // A ring, since a list that grew would look like a leak.
  std::array<Allocation, kRememberedFrees> freed;
  std::size_t frees = 0;
};

// Never destroyed: queues may still run while the process exits. A forked child starts afresh.
Ledger& ledger() {
  static Ledger* current = [] {
    pthread_atfork(nullptr, nullptr, [] { current = new Ledger; });
    return new Ledger;
  }();
  return *current;
}

}  // namespace

void note_allocation(const Allocation& allocation) {
  Ledger& all = ledger();
  const std::lock_guard lock(all.mutex);
  all.live[allocation.address] = allocation;
}

void note_free(std::uint64_t address, std::uint64_t size) {
  Ledger& all = ledger();
  const std::lock_guard lock(all.mutex);
  for (auto next = all.live.lower_bound(address);
       next != all.live.end() && next->first - address < size; next = all.live.erase(next)) {
    all.freed[all.frees++ % kRememberedFrees] = {next->first, next->second.size, true};
  }
}

std::optional<Allocation> allocation_from(std::uint64_t address) {
  Ledger& all = ledger();
  const std::lock_guard lock(all.mutex);
  const auto above = all.live.upper_bound(address);
  if (above == all.live.begin()) return std::nullopt;
  return std::prev(above)->second;
}

std::optional<Allocation> nearest_allocation(std::uint64_t address) {
  const std::optional<Allocation> below = allocation_from(address);
  if (below && below->holds(address)) return below;
  Ledger& all = ledger();
  const std::lock_guard lock(all.mutex);
  for (std::size_t age = 1; age <= std::min(all.frees, kRememberedFrees); ++age) {
    const Allocation& freed = all.freed[(all.frees - age) % kRememberedFrees];
    if (freed.holds(address)) return freed;
  }
  const auto above = all.live.upper_bound(address);
  if (above == all.live.end() || (below && address - below->end() < above->first - address)) {
    return below;
  }
  return above->second;
}

std::string describe_address(std::uint64_t address) {
  const std::optional<Allocation> nearest = nearest_allocation(address);
  if (!nearest) return fmt::format("Address {:#x} is near no allocation", address);
  const auto [distance, relation] =
      address < nearest->address ? std::pair(nearest->address - address, "before")
      : nearest->holds(address)  ? std::pair(address - nearest->address, "inside")
                                 : std::pair(address - nearest->end(), "after");
  return fmt::format("Address {:#x} is {} {} {} the {} allocation, of {} bytes at {:#x}", address,
                     distance, distance == 1 ? "byte" : "bytes", relation,
                     nearest->freed ? "freed" : "nearest", nearest->size, nearest->address);
}

}  // namespace hipsim
