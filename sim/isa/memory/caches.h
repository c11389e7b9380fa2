#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "sim/isa/state/memory_port.h"
#include "sim/machine/address_space.h"
#include "sim/machine/architecture.h"

namespace hipsim {

inline constexpr u64 kLineSize = 64;
using Line = std::array<std::byte, kLineSize>;

// What L2 may do with a kind of page.
struct L2Policy {
  bool keeps_writes;
  bool goes_stale;
};

L2Policy l2_policy(Generation generation, PageKind kind);

// A level of caches. An access of a wider scope passes it; an invalidation or a write-back of a
// wider scope acts on it.
struct CacheLevel {
  Scope scope;
  u32 units_sharing;
};

// The nearest first, and L2 last. The others write through.
std::vector<CacheLevel> cache_levels(const Architecture& architecture);

// The vector caches of one GPU, after the memory models in LLVM's AMDGPUUsage. They hold on to a
// line for as long as those allow. Safe to call from any thread.
class Caches {
 public:
  // When some waves last invalidated each cache before L2. That counts only for waves which are
  // sure to share the cache, since a program cannot know who else is on its unit.
  using Invalidations = std::array<u64, 2>;

  struct Client {
    u32 unit;
    Invalidations* of_group;
    Invalidations* of_wave;  // the same, unless the group spans two units

    u64& invalidated_at(std::size_t level) const {
      return (*(level == 0 ? of_wave : of_group))[level];
    }
  };

  // The way of one access to one line.
  struct Route {
    Client client;
    Scope scope;
    u64 address;      // of the line
    std::byte* host;  // likewise
    PageKind kind;
  };

  Caches(const Architecture& architecture, const AddressSpace& memory);

  Line read(const Route& route);
  // What the unit's L2 would write back over memory. For caches that are not simulated.
  Line read_latest(const Route& route);
  void write(const Route& route, const Line& bytes, u64 mask);
  // Returns the old value.
  u64 update(const Route& route, u32 offset, u32 size, const std::function<u64(u64)>& change);
  // As if L2 needed the room.
  void evict(const Route& route);

  void control(const Client& client, const CacheControl& control);
  // Of an AQL packet: on every unit.
  void fence(const CacheControl& control);

 private:
  struct Unwritten {
    Line bytes;
    u64 mask;
    u64 address;
    const Invalidations* group;  // that wrote it; null if several did
  };

  struct Copy {
    Line bytes;
    u64 time;
  };

  // Lines are known by where the host has them, so two mappings of one page agree.
  struct Cache {
    std::unordered_map<std::byte*, Copy> copies;
    std::unordered_map<std::byte*, Unwritten> unwritten;
  };

  Cache& cache_of(std::size_t level, u32 unit);
  Cache& l2_of(u32 unit) { return cache_of(levels_.size() - 1, unit); }
  bool ends_in_l2(const Route& route) const;
  Line read_from(std::size_t level, const Route& route);
  void write_to_l2(const Route& route, const Line& bytes, u64 mask);
  void leave_every_cache(const Route& route);
  void write_back(Cache& cache, std::byte* line);
  void write_back_lines_of(const Client& client);
  void act_on(Cache& cache, CacheControl::Action action);
  bool reaches(const CacheControl& control, std::size_t level) const;

  const Generation generation_;
  const AddressSpace& memory_;
  const std::vector<CacheLevel> levels_;
  std::mutex mutex_;
  u64 now_ = 0;                             // counts invalidations
  std::vector<std::vector<Cache>> caches_;  // by level
};

}  // namespace hipsim
