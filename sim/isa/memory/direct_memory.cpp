#include "sim/isa/memory/direct_memory.h"

#include <algorithm>
#include <atomic>

#include "sim/isa/memory/lane_bytes.h"
#include "sim/isa/state/fault.h"
#include "sim/isa/state/wave.h"

namespace hipsim {
namespace {

using Action = Transfer::Action;
using Space = Transfer::Space;
using WordHalf = Transfer::WordHalf;

constexpr std::size_t kWidestAccess = 16;
// The waves to come mostly want the rows that follow. They run too far apart for the host to
// notice.
constexpr std::size_t kPrefetchDistance = 1024;

// Where each lane's bytes are on the host.
struct Places {
  std::byte* of_lane(unsigned lane) const { return host[lane]; }

  std::array<std::byte*, kRow> host;
  // Stand-ins, for lanes that are out of range and for those that straddle two mappings.
  alignas(kWidestAccess) std::byte spare[kRow][kWidestAccess];
  u64 straddling = 0;
};

// The same, where one window holds every lane's bytes.
struct PlacesInWindow {
  std::byte* of_lane(std::size_t lane) const {
    return reinterpret_cast<std::byte*>(origin + offsets[lane]);
  }

  std::uintptr_t origin;
  const u32* offsets;
};

// Addresses that are contiguous on the host. In private memory each lane has its own.
struct Window {
  u64 address = 0;
  u64 starts = 0;  // how many addresses an access may start at
  std::byte* host = nullptr;
  u32 lane_stride = 0;
};

// Unless it `LooksUp` what is not cached, that gives an empty window.
template <bool LooksUp>
HIPSIM_INLINE Window window_of(const Transfer& transfer, Wave& wave, Translations& global,
                               u64 address) {
  const auto window = [&](u64 first, u64 size, void* host, u32 lane_stride = 0) {
    const u64 starts = size < transfer.bytes ? 0 : size - transfer.bytes + 1;
    return Window{first, starts, static_cast<std::byte*>(host), lane_stride};
  };
  const u64 aperture = transfer.space == Space::global ? 0 : address & ~low_bits(32);
  if (aperture == kSharedApertureBase) {
    return window(aperture, wave.group_memory.size_bytes(), wave.group_memory.data());
  }
  if (aperture == kPrivateApertureBase) {
    return window(aperture, wave.private_size, wave.private_memory.data(), wave.private_size);
  }
  const bool writing = transfer.action != Action::load;
  const Mapping* const mapping =
      LooksUp ? &global.mapping_of(address, writing) : global.cached_mapping_of(address, writing);
  return mapping == nullptr ? Window() : window(mapping->address, mapping->size, mapping->host);
}

std::byte* zeroed_spare(Places& places, unsigned lane) {
  return static_cast<std::byte*>(std::memset(places.spare[lane], 0, kWidestAccess));
}

// For an access that passes the end of its window.
std::byte* stand_in(const Transfer& transfer, Translations& global, u64 address, unsigned lane,
                    Places& places) {
  // Beyond its group's memory, a ds instruction reads zero and writes nothing.
  if (transfer.space == Space::group) return zeroed_spare(places, lane);
  if (address >= kSharedApertureBase) {
    throw WaveFault{DispatchOutcome::Kind::aperture_violation, address,
                    transfer.action != Action::load};
  }
  places.straddling |= u64{1} << lane;
  global.read(address, {places.spare[lane], transfer.bytes});
  return places.spare[lane];
}

void locate(const Transfer& transfer, Wave& wave, Translations& global,
            const LaneAddresses& addresses, u64 lanes, Places& places) {
  Window window;
  for (const unsigned lane : Lanes(lanes)) {
    const u64 address = addresses.of_lane(lane);
    if (address - window.address >= window.starts) [[unlikely]] {
      window = window_of<true>(transfer, wave, global, address);
      if (address - window.address >= window.starts) {
        places.host[lane] = stand_in(transfer, global, address, lane, places);
        continue;
      }
    }
    places.host[lane] = window.host + (address - window.address) + lane * window.lane_stride;
  }
}

using EightWords = u32 __attribute__((vector_size(32), aligned(4)));
using FourWords = u32 __attribute__((vector_size(kWidestAccess)));

// Makes the compiler hold the value in one register, and so load or store it at once.
template <class Value>
HIPSIM_INLINE void keep_whole(Value& value) {
  if constexpr (std::is_integral_v<Value>) {
    asm("" : "+r"(value));
  } else {
    asm("" : "+x"(value));
  }
}

// A wave's lanes are mostly all active, and then need not be looked for.
template <class Visit>
HIPSIM_INLINE void for_active_lanes(const Wave& wave, const Visit& visit) {
  if (!wave.all_active()) {
    for (const unsigned lane : Lanes(wave.exec())) visit(lane);
    return;
  }
  for (std::size_t first = 0, size = wave.size; first < size; first += 8) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) visit(first + i);
  }
}

// One host access for each lane, so that an aligned 64-bit value is never torn.
template <std::size_t Words, class Where>
void move_words(const Transfer& transfer, Wave& wave, const Where& places) {
  using Value = std::conditional_t<Words == 1, u32, std::conditional_t<Words == 2, u64, FourWords>>;
  u32* const rows = wave.row(transfer.action == Action::load ? transfer.result : transfer.data);
  if (transfer.action == Action::load) {
    for_active_lanes(wave, [&](std::size_t lane) {
      Value value{};
      std::memcpy(&value, places.of_lane(lane), 4 * Words);
      keep_whole(value);
      const auto words = std::bit_cast<std::array<u32, sizeof value / 4>>(value);
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Words; ++i) rows[i * kRow + lane] = words[i];
    });
  } else {
    for_active_lanes(wave, [&](std::size_t lane) {
      std::array<u32, sizeof(Value) / 4> words{};
#pragma GCC unroll 4
      for (std::size_t i = 0; i < Words; ++i) words[i] = rows[i * kRow + lane];
      Value value = std::bit_cast<Value>(words);
      keep_whole(value);
      std::memcpy(places.of_lane(lane), &value, 4 * Words);
    });
  }
}

template <class T, class Where>
void move_small(const Transfer& transfer, Wave& wave, const Where& places) {
  const u32 shift = transfer.half == WordHalf::upper ? 16 : 0;
  if (transfer.action == Action::store) {
    for (const unsigned lane : Lanes(wave.exec())) {
      const T value = wave.row(transfer.data)[lane] >> shift;
      std::memcpy(places.of_lane(lane), &value, sizeof value);
    }
    return;
  }
  // A copy, which the compiler knows that the loop leaves alone.
  const Transfer load = transfer;
  for (const unsigned lane : Lanes(wave.exec())) {
    deliver_narrow(load, wave, lane, load_from<T>(places.of_lane(lane)));
  }
}

template <class T>
void update_atomically(const Transfer& transfer, Wave& wave, const Places& places) {
  for (const unsigned lane : Lanes(wave.exec())) {
    const auto operand = [&](u16 row) {
      return join(wave.row(row)[lane], wave.row(row + 1)[lane]);
    };
    if (reinterpret_cast<std::uintptr_t>(places.host[lane]) % sizeof(T) != 0 ||
        places.straddling != 0) {
      throw WaveFault{.kind = DispatchOutcome::Kind::aperture_violation, .lane = lane};
    }
    const std::atomic_ref cell(*reinterpret_cast<T*>(places.host[lane]));
    T old = cell.load();
    T updated = 0;
    do {
      updated = transfer.atomic->lane(old, operand(transfer.data), operand(transfer.second_data), 0)
                    .value;
    } while (!cell.compare_exchange_weak(old, updated));
    wave.host_thread->wrote_memory |= updated != old;
    if (!transfer.returns) continue;
    wave.row(transfer.result)[lane] = old;
    if constexpr (sizeof(T) == 8) wave.row(transfer.result + 1)[lane] = old >> 32;
  }
}

template <class Where>
void load_or_store(const Transfer& transfer, Wave& wave, const Where& places) {
  switch (transfer.bytes) {
    case 1:
      return move_small<u8>(transfer, wave, places);
    case 2:
      return move_small<u16>(transfer, wave, places);
    case 4:
      return move_words<1>(transfer, wave, places);
    case 8:
      return move_words<2>(transfer, wave, places);
    case 12:
      return move_words<3>(transfer, wave, places);
    default:
      return move_words<4>(transfer, wave, places);
  }
}

// The commonest access of all is a word for every lane, side by side, and takes one copy.
HIPSIM_INLINE bool is_one_row(const Transfer& transfer, const LaneAddresses& addresses,
                              const Wave& wave) {
  const u32 low = addresses.low[0];
  const u32 high = addresses.high[0];
  if (transfer.bytes != 4 || !wave.all_active() ||
      addresses.low[wave.size - 1] - u64{low} != 4 * (wave.size - 1)) {
    return false;
  }
  EightWords wanted = EightWords{0, 4, 8, 12, 16, 20, 24, 28} + low;
  EightWords scattered{};
  for (std::size_t first = 0, size = wave.size; first < size; first += 32) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 32; i += 8, wanted += 32) {
      scattered |= (*reinterpret_cast<const EightWords*>(addresses.low + first + i) ^ wanted) |
                   (*reinterpret_cast<const EightWords*>(addresses.high + first + i) ^ high);
    }
  }
  const auto quarters = std::bit_cast<std::array<u64, 4>>(scattered);
  return ((quarters[0] | quarters[1]) | (quarters[2] | quarters[3])) == 0;
}

HIPSIM_INLINE void move_row(const Transfer& transfer, Wave& wave, std::byte* memory) {
  const bool loads = transfer.action == Action::load;
  auto* const row = reinterpret_cast<std::byte*>(wave.row(loads ? transfer.result : transfer.data));
  const std::byte* const from = loads ? memory : row;
  std::byte* const to = loads ? row : memory;
  for (std::size_t first = 0, size = 4 * wave.size; first < size; first += 128) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 128; i += sizeof(EightWords)) {
      EightWords words;
      std::memcpy(&words, from + first + i, sizeof words);
      std::memcpy(to + first + i, &words, sizeof words);
    }
    __builtin_prefetch(memory + first + kPrefetchDistance);
    __builtin_prefetch(memory + first + kPrefetchDistance + 64);
  }
}

// The low words of the active lanes' addresses lie between these, if their high words agree.
struct Span {
  u32 lowest = ~0U;
  u32 highest = 0;
  u32 disagreement = 0;
};

HIPSIM_INLINE Span span_of(const LaneAddresses& addresses, const Wave& wave, u32 high) {
  Span span;
  const auto include = [&](std::size_t lane) {
    span.lowest = std::min(span.lowest, addresses.low[lane]);
    span.highest = std::max(span.highest, addresses.low[lane]);
    span.disagreement |= addresses.high[lane] ^ high;
  };
  if (wave.all_active()) {
    for (std::size_t lane = 0, size = wave.size / 32 * 32; lane < size; ++lane) include(lane);
  } else {
    for (const unsigned lane : Lanes(wave.exec())) include(lane);
  }
  return span;
}

// Most loads and stores stay in one window, and take one translation. Returns false, having done
// nothing, for any other. It must not throw: g++ 12 takes it that a cloned function cannot.
HIPSIM_VECTORISED bool move_in_one_window(const Transfer& transfer, const LaneAddresses& addresses,
                                          Wave& wave, Translations& global) {
  const unsigned first = wave.all_active() ? 0 : std::countr_zero(wave.exec());
  if (first >= wave.size) return true;
  const Window window = window_of<false>(transfer, wave, global, addresses.of_lane(first));
  const u32 high = addresses.high[first];
  // Where in the window an address with a low word of zero would lie.
  const u64 origin = addresses.base + join(0, high) - window.address;
  const auto holds = [&](u32 lowest, u32 highest) {
    return origin + lowest < window.starts && origin + highest < window.starts;
  };
  PlacesInWindow places{reinterpret_cast<std::uintptr_t>(window.host) + origin, addresses.low};
  if (window.lane_stride == 0 && is_one_row(transfer, addresses, wave)) {
    if (!holds(addresses.low[0], addresses.low[wave.size - 1])) return false;
    move_row(transfer, wave, places.of_lane(0));
    return true;
  }
  const Span span = span_of(addresses, wave, high);
  if (span.disagreement != 0 || !holds(span.lowest, span.highest)) return false;
  alignas(64) u32 offsets[kRow];
  if (window.lane_stride != 0) {
    for (std::size_t i = 0; i < kRow; ++i) {
      offsets[i] = addresses.low[i] - span.lowest + kLaneIndices[i] * window.lane_stride;
    }
    places = {places.origin + span.lowest, offsets};
  }
  load_or_store(transfer, wave, places);
  return true;
}

void move_by_lane(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave,
                  Translations& global) {
  Places places;
  for (const unsigned lane : Lanes(addresses.out_of_range)) {
    places.host[lane] = zeroed_spare(places, lane);
  }
  locate(transfer, wave, global, addresses, wave.exec() & ~addresses.out_of_range, places);
  if (transfer.action == Action::atomic) {
    return transfer.bytes == 4 ? update_atomically<u32>(transfer, wave, places)
                               : update_atomically<u64>(transfer, wave, places);
  }
  load_or_store(transfer, wave, places);
  if (transfer.action != Action::store) return;
  for (const unsigned lane : Lanes(places.straddling)) {
    global.write(addresses.of_lane(lane), {places.spare[lane], transfer.bytes});
  }
}

}  // namespace

std::span<const std::byte> DirectMemory::code_at(u64 address) {
  const Mapping& mapping = translations_.mapping_of(address, false);
  return std::span(mapping.host, mapping.size).subspan(address - mapping.address);
}

void DirectMemory::read(u64 address, std::span<std::byte> bytes, CachePolicy /*policy*/) {
  translations_.read(address, bytes);
}

void DirectMemory::write(u64 address, std::span<const std::byte> bytes, CachePolicy /*policy*/) {
  translations_.write(address, bytes);
}

void DirectMemory::move(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave) {
  if (transfer.action != Action::store && transfer.policy.scope != Scope::wave) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
  }
  if (transfer.action != Action::atomic && addresses.out_of_range == 0 &&
      move_in_one_window(transfer, addresses, wave, translations_)) {
    return;
  }
  try {
    move_by_lane(transfer, addresses, wave, translations_);
  } catch (WaveFault& fault) {
    blame_a_lane(fault, transfer, addresses, wave);
    throw;
  }
}

// There are no caches, which leaves their ordering.
void DirectMemory::control_caches(const CacheControl& /*control*/) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

}  // namespace hipsim
