#include "sim/isa/memory/caches.h"

#include <atomic>

namespace hipsim {
namespace {

// A cache that is full starts afresh. Which line went would otherwise depend on the addresses that
// Linux has chosen, and a seed would not repeat.
constexpr std::size_t kMostLines = 1 << 16;

// The host and other GPUs may be at the same line, so no aligned value is torn or written twice.
Line load_line(std::byte* host) {
  std::array<u64, kLineSize / 8> words{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = std::atomic_ref(reinterpret_cast<u64*>(host)[i]).load();
  }
  return std::bit_cast<Line>(words);
}

template <class T>
void store_whole(std::byte* host, const Line& bytes, u64& mask) {
  for (u32 at = 0; at < kLineSize && mask >> at != 0; at += sizeof(T)) {
    const u64 part = low_bits(sizeof(T)) << at;
    if ((mask & part) != part) continue;
    std::atomic_ref(*reinterpret_cast<T*>(host + at))
        .store(load_from<T>(&bytes[at]), std::memory_order_release);
    mask &= ~part;
  }
}

void store_line(std::byte* host, const Line& bytes, u64 mask) {
  store_whole<u64>(host, bytes, mask);
  store_whole<u32>(host, bytes, mask);
  store_whole<u16>(host, bytes, mask);
  store_whole<u8>(host, bytes, mask);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void overlay(Line& line, const Line& bytes, u64 mask) {
  for (const unsigned at : Lanes(mask)) line[at] = bytes[at];
}

template <class T>
u64 update_on_host(std::byte* host, const std::function<u64(u64)>& change) {
  const std::atomic_ref cell(*reinterpret_cast<T*>(host));
  T old = cell.load();
  while (!cell.compare_exchange_weak(old, static_cast<T>(change(old)))) {
  }
  return old;
}

}  // namespace

L2Policy l2_policy(Generation generation, PageKind kind) {
  const bool coarse = kind.grain == PageKind::Grain::coarse;
  if (kind.grain == PageKind::Grain::uncached) return {false, false};
  switch (generation) {
    case Generation::cdna1:
    case Generation::cdna2:
      // Others' writes probe the lines of the GPU's own memory.
      return {coarse, coarse && kind.home != PageKind::Home::this_gpu};
    case Generation::cdna3:
    case Generation::cdna4:
      // Any device memory may belong to another die.
      return {kind.home != PageKind::Home::host, kind.home != PageKind::Home::host};
    case Generation::rdna2:
    case Generation::rdna3:
      return {coarse, coarse};
    case Generation::rdna4:
      // Its instructions say what passes L2.
      break;
  }
  return {true, true};
}

std::vector<CacheLevel> cache_levels(const Architecture& architecture) {
  const CacheLevel l2{architecture.dies > 1 ? Scope::work_group : Scope::agent,
                      architecture.compute_units / architecture.dies};
  if (kCdna.has(architecture.generation)) return {{Scope::work_group, 1}, l2};
  // A work-group may lie on both units of a pair. Each pair is given a shader array of its own.
  if (architecture.generation == Generation::rdna4) return {{Scope::wave, 1}, l2};
  return {{Scope::wave, 1}, {Scope::work_group, 2}, l2};
}

Caches::Caches(const Architecture& architecture, const AddressSpace& memory)
    : generation_(architecture.generation), memory_(memory), levels_(cache_levels(architecture)) {
  for (const CacheLevel& level : levels_) {
    caches_.emplace_back(architecture.compute_units / level.units_sharing);
  }
}

Line Caches::read(const Route& route) {
  const std::lock_guard lock(mutex_);
  return read_from(0, route);
}

Line Caches::read_latest(const Route& route) {
  const std::lock_guard lock(mutex_);
  Line line = load_line(route.host);
  const auto& unwritten = l2_of(route.client.unit).unwritten;
  if (const auto found = unwritten.find(route.host); found != unwritten.end()) {
    overlay(line, found->second.bytes, found->second.mask);
  }
  return line;
}

void Caches::write(const Route& route, const Line& bytes, u64 mask) {
  const std::lock_guard lock(mutex_);
  if (ends_in_l2(route)) return write_to_l2(route, bytes, mask);
  leave_every_cache(route);
  store_line(route.host, bytes, mask);
}

u64 Caches::update(const Route& route, u32 offset, u32 size,
                   const std::function<u64(u64)>& change) {
  const std::lock_guard lock(mutex_);
  if (!ends_in_l2(route)) {
    leave_every_cache(route);
    return size == 4 ? update_on_host<u32>(route.host + offset, change)
                     : update_on_host<u64>(route.host + offset, change);
  }
  Line line = read_from(levels_.size() - 1, route);
  u64 old = 0;
  std::memcpy(&old, &line[offset], size);
  const u64 updated = change(old);
  std::memcpy(&line[offset], &updated, size);
  write_to_l2(route, line, low_bits(size) << offset);
  return old;
}

void Caches::evict(const Route& route) {
  const std::lock_guard lock(mutex_);
  write_back(l2_of(route.client.unit), route.host);
}

void Caches::control(const Client& client, const CacheControl& control) {
  const std::lock_guard lock(mutex_);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    if (!reaches(control, level)) continue;
    const bool invalidates = control.action == CacheControl::Action::invalidate;
    if (level + 1 < levels_.size()) {
      if (invalidates) client.invalidated_at(level) = ++now_;
    } else if (invalidates || levels_.back().scope >= Scope::agent) {
      act_on(l2_of(client.unit), control.action);
    } else {
      write_back_lines_of(client);
    }
  }
}

void Caches::fence(const CacheControl& control) {
  const std::lock_guard lock(mutex_);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    if (!reaches(control, level)) continue;
    for (Cache& cache : caches_[level]) act_on(cache, control.action);
  }
}

Caches::Cache& Caches::cache_of(std::size_t level, u32 unit) {
  return caches_[level][unit / levels_[level].units_sharing];
}

bool Caches::ends_in_l2(const Route& route) const {
  return route.scope <= levels_.back().scope && l2_policy(generation_, route.kind).keeps_writes;
}

Line Caches::read_from(std::size_t level, const Route& route) {
  if (level == levels_.size()) return load_line(route.host);
  Cache& cache = cache_of(level, route.client.unit);
  const bool passes = route.scope > levels_[level].scope;
  if (passes) write_back(cache, route.host);
  const bool is_l2 = level + 1 == levels_.size();
  const auto copy = cache.copies.find(route.host);
  Line line;
  if (passes || (is_l2 && !l2_policy(generation_, route.kind).goes_stale)) {
    // Or a later load of a narrower scope could go back in time.
    cache.copies.erase(route.host);
    line = read_from(level + 1, route);
  } else if (copy != cache.copies.end() &&
             (is_l2 || copy->second.time >= route.client.invalidated_at(level))) {
    line = copy->second.bytes;
  } else {
    if (cache.copies.size() == kMostLines) cache.copies.clear();
    line = read_from(level + 1, route);
    cache.copies[route.host] = {line, now_};
  }
  if (const auto found = cache.unwritten.find(route.host); found != cache.unwritten.end()) {
    overlay(line, found->second.bytes, found->second.mask);
  }
  return line;
}

void Caches::write_to_l2(const Route& route, const Line& bytes, u64 mask) {
  for (std::size_t level = 0; level + 1 < levels_.size(); ++level) {
    cache_of(level, route.client.unit).copies.erase(route.host);
  }
  Cache& l2 = l2_of(route.client.unit);
  if (l2.unwritten.size() == kMostLines) act_on(l2, CacheControl::Action::write_back);
  Unwritten& line = l2.unwritten[route.host];
  overlay(line.bytes, bytes, mask);
  const bool is_own = line.mask == 0 || line.group == route.client.of_group;
  line.group = is_own ? route.client.of_group : nullptr;
  line.mask |= mask;
  line.address = route.address;
}

void Caches::leave_every_cache(const Route& route) {
  write_back(l2_of(route.client.unit), route.host);
  for (std::size_t level = 0; level < levels_.size(); ++level) {
    cache_of(level, route.client.unit).copies.erase(route.host);
  }
}

void Caches::write_back(Cache& cache, std::byte* line) {
  const auto node = cache.unwritten.extract(line);
  if (node.empty()) return;
  cache.copies.erase(line);
  const auto& [bytes, mask, address, group] = node.mapped();
  // The memory may have been freed meanwhile.
  const Mapping mapping = memory_.find(address);
  if (mapping.size != 0 && mapping.host + (address - mapping.address) == line) {
    store_line(line, bytes, mask);
  }
}

// Where each die has an L2, a group cannot know who else is on its own.
void Caches::write_back_lines_of(const Client& client) {
  Cache& l2 = l2_of(client.unit);
  for (auto next = l2.unwritten.begin(); next != l2.unwritten.end();) {
    const auto& [line, unwritten] = *next++;
    if (unwritten.group == nullptr || unwritten.group == client.of_group) write_back(l2, line);
  }
}

void Caches::act_on(Cache& cache, CacheControl::Action action) {
  if (action == CacheControl::Action::invalidate) {
    if (!cache.copies.empty()) cache.copies = decltype(cache.copies)();
    return;
  }
  while (!cache.unwritten.empty()) write_back(cache, cache.unwritten.begin()->first);
}

bool Caches::reaches(const CacheControl& control, std::size_t level) const {
  const auto is_narrower = [&](std::size_t at) {
    return at < levels_.size() && levels_[at].scope < control.scope;
  };
  return !control.scalar && is_narrower(level) && !(control.one_level && is_narrower(level + 1));
}

}  // namespace hipsim
