#include "sim/machine/allocations.h"

#include <fmt/core.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <deque>
#include <map>
#include <mutex>

namespace hipsim {
namespace {

constexpr std::size_t kRememberedFrees = 256;

struct Ledger {
  std::recursive_mutex mutex;  // an allocator may call munmap, which comes back here
  std::map<std::uint64_t, Allocation> live;
  std::deque<Allocation> freed;  // the latest first
  std::deque<Allocation> quarantined;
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

std::optional<Allocation> note_free(std::uint64_t address) {
  Ledger& all = ledger();
  const std::lock_guard lock(all.mutex);
  const auto node = all.live.extract(address);
  if (node.empty()) return std::nullopt;
  if (all.freed.size() == kRememberedFrees) all.freed.pop_back();
  all.freed.emplace_front(node.mapped()).freed = true;
  return all.freed.front();
}

// The system calls are made directly, since the C library's lead back into the simulator.
void quarantine(const Allocation& freed) {
  const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
  if (syscall(SYS_mmap, freed.address, freed.size, PROT_NONE, flags, -1, 0) == -1) return;
  Ledger& all = ledger();
  const std::lock_guard lock(all.mutex);
  all.quarantined.push_front(freed);
  if (all.quarantined.size() <= kRememberedFrees) return;
  syscall(SYS_munmap, all.quarantined.back().address, all.quarantined.back().size);
  all.quarantined.pop_back();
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
  for (const Allocation& freed : all.freed) {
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
  return fmt::format("Address {:#x} is {} bytes {} the {} allocation, of {} bytes at {:#x}",
                     address, distance, relation, nearest->freed ? "freed" : "nearest",
                     nearest->size, nearest->address);
}

}  // namespace hipsim
