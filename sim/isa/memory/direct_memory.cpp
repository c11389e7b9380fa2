#include "sim/isa/memory/direct_memory.h"

#include <atomic>

#include "sim/isa/state/fault.h"
#include "sim/isa/state/wave.h"

namespace hipsim {
namespace {

using Action = Transfer::Action;
using Space = Transfer::Space;
using WordHalf = Transfer::WordHalf;
using Addresses = std::array<u64, kRow>;

constexpr std::size_t kWidestAccess = 16;

// Where each lane's bytes are on the host.
struct Places {
  std::array<std::byte*, kRow> host;
  // Stand-ins, for lanes that are out of range and for those that straddle two mappings.
  alignas(kWidestAccess) std::byte spare[kRow][kWidestAccess];
  u64 straddling = 0;
};

// Addresses that are contiguous on the host. In private memory each lane has its own.
struct Window {
  u64 address = 0;
  u64 starts = 0;  // how many addresses an access may start at
  std::byte* host = nullptr;
  std::size_t lane_stride = 0;
};

Window window_of(const Transfer& transfer, Wave& wave, Translations& global, u64 address) {
  const auto window = [&](u64 first, u64 size, void* host, std::size_t lane_stride = 0) {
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
  const Mapping& mapping = global.mapping_of(address, transfer.action != Action::load);
  return window(mapping.address, mapping.size, mapping.host);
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

void locate(const Transfer& transfer, Wave& wave, Translations& global, const Addresses& addresses,
            u64 lanes, Places& places) {
  Window window;
  for (const unsigned lane : Lanes(lanes)) {
    const u64 address = addresses[lane];
    if (address - window.address >= window.starts) [[unlikely]] {
      window = window_of(transfer, wave, global, address);
      if (address - window.address >= window.starts) {
        places.host[lane] = stand_in(transfer, global, address, lane, places);
        continue;
      }
    }
    places.host[lane] = window.host + (address - window.address) + lane * window.lane_stride;
  }
}

// One host access for each lane, so that an aligned 64-bit value is never torn.
template <std::size_t Words>
void move_words(const Transfer& transfer, Wave& wave, const Places& places) {
  u32 words[Words];
  if (transfer.action == Action::load) {
    u32* const rows = wave.row(transfer.result);
    for (const unsigned lane : Lanes(wave.exec())) {
      std::memcpy(words, places.host[lane], sizeof words);
      asm("" : "+m"(words));
      for (std::size_t i = 0; i < Words; ++i) rows[i * kRow + lane] = words[i];
    }
  } else {
    const u32* const rows = wave.row(transfer.data);
    for (const unsigned lane : Lanes(wave.exec())) {
      for (std::size_t i = 0; i < Words; ++i) words[i] = rows[i * kRow + lane];
      asm("" : "+m"(words));
      std::memcpy(places.host[lane], words, sizeof words);
    }
  }
}

template <class T>
void move_small(const Transfer& transfer, Wave& wave, const Places& places) {
  const u32 shift = transfer.half == WordHalf::upper ? 16 : 0;
  if (transfer.action == Action::store) {
    for (const unsigned lane : Lanes(wave.exec())) {
      const T value = wave.row(transfer.data)[lane] >> shift;
      std::memcpy(places.host[lane], &value, sizeof value);
    }
    return;
  }
  const u32 written = transfer.half == WordHalf::whole ? ~0U : 0xffffU << shift;
  // Registers with ECC are written whole.
  const u32 kept = wave.host_thread->architecture.sram_ecc ? 0 : ~written;
  for (const unsigned lane : Lanes(wave.exec())) {
    const T bits = load_from<T>(places.host[lane]);
    const u32 value = transfer.sign_extends ? signed_field(bits, 0, 8 * sizeof(T)) : bits;
    u32& target = wave.row(transfer.result)[lane];
    target = (target & kept) | (value << shift & written);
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
      throw WaveFault{DispatchOutcome::Kind::aperture_violation};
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

void move_at(const Transfer& transfer, Wave& wave, const Places& places) {
  if (transfer.action == Action::atomic) {
    return transfer.bytes == 4 ? update_atomically<u32>(transfer, wave, places)
                               : update_atomically<u64>(transfer, wave, places);
  }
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

// The commonest access is a word for every lane, side by side, and takes one translation and one
// copy. Returns false, having done nothing, for any other.
HIPSIM_VECTORISED bool move_as_row(const Transfer& transfer, const Addresses& addresses, Wave& wave,
                                   Translations& global) {
  if (transfer.bytes != 4 || transfer.action == Action::atomic || wave.exec() != wave.all_lanes) {
    return false;
  }
  const u64 first = addresses[0];
  u64 scattered = 0;
  for (std::size_t block = 0; block < wave.size; block += 32) {
    for (std::size_t i = block; i < block + 32; ++i) scattered |= addresses[i] ^ (first + 4 * i);
  }
  if (scattered != 0) return false;
  const Window window = window_of(transfer, wave, global, first);
  const u64 start = first - window.address;
  if (window.lane_stride != 0 || start + 4 * (wave.size - 1) >= window.starts) return false;

  const bool loads = transfer.action == Action::load;
  u32* const row = wave.row(loads ? transfer.result : transfer.data);
  for (std::size_t lane = 0; lane < wave.size; lane += 8) {
    void* const memory = window.host + start + 4 * lane;
    std::memcpy(loads ? row + lane : memory, loads ? memory : row + lane, 8 * sizeof(u32));
  }
  return true;
}

void move_by_lane(const Transfer& transfer, const LaneAddresses& addresses, Wave& wave,
                  Translations& global) {
  Places places;
  for (const unsigned lane : Lanes(addresses.out_of_range)) {
    places.host[lane] = zeroed_spare(places, lane);
  }
  locate(transfer, wave, global, addresses.of_lane, wave.exec() & ~addresses.out_of_range, places);
  move_at(transfer, wave, places);
  if (transfer.action != Action::store) return;
  for (const unsigned lane : Lanes(places.straddling)) {
    global.write(addresses.of_lane[lane], {places.spare[lane], transfer.bytes});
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
  if (addresses.out_of_range == 0 &&
      move_as_row(transfer, addresses.of_lane, wave, translations_)) {
    return;
  }
  move_by_lane(transfer, addresses, wave, translations_);
}

// There are no caches, which leaves their ordering.
void DirectMemory::control_caches(const CacheControl& /*control*/) {
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

}  // namespace hipsim
