#include "sim/isa/units/memory_access.h"

#include <atomic>

#include "sim/isa/state/fault.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

using Action = MemoryAccess::Action;
using Space = MemoryAccess::Space;
using WordHalf = MemoryAccess::WordHalf;
using Addresses = std::array<u64, kRow>;

constexpr std::size_t kWidestAccess = 16;
constexpr std::array<u32, 2 * kRow> kZeroRows{};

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

// Gives group and private memory their flat addresses. Returns the lanes that are out of range.
HIPSIM_VECTORISED u64 compute_addresses(const MemoryAccess& access, Wave& wave, i32 offset,
                                        Addresses& addresses) {
  const bool per_lane = access.lane_address.kind == Operand::Kind::vector;
  const u32* const low = per_lane ? wave.row(access.lane_address.index) : kZeroRows.data();
  u64 base = access.base.read(wave);
  Space space = access.space;
  u64 out_of_range = 0;
  if (space == Space::buffer) {
    const u32* const descriptor = &wave.scalars[access.resource];
    if ((descriptor[3] & kPerLaneBuffer) != 0) {
      // The stack pointer counts the bytes of the whole wave.
      base = static_cast<u32>(base) / wave.size;
      space = Space::scratch;
    } else {
      if (field(descriptor[1], 16, 16) != 0) stop_at_gap("a buffer with a stride");
      base = static_cast<u32>(base) + (wave.pair(access.resource) & low_bits(48));
      for (const unsigned lane : Lanes(wave.exec())) {
        if (u64{low[lane]} + offset + access.bytes > descriptor[2]) out_of_range |= u64{1} << lane;
      }
    }
  }
  base += offset;
  if (space == Space::scratch || space == Space::group) {
    const u64 aperture = space == Space::group ? kSharedApertureBase : kPrivateApertureBase;
    const u32 start = base;
    for (std::size_t i = 0; i < kRow; ++i) addresses[i] = aperture + (start + low[i]);
  } else {
    const bool wide = space != Space::buffer && access.base.kind != Operand::Kind::scalar;
    const u32* const high = wide ? low + kRow : kZeroRows.data();
    for (std::size_t i = 0; i < kRow; ++i) addresses[i] = base + join(low[i], high[i]);
  }
  return out_of_range;
}

Window window_of(const MemoryAccess& access, Wave& wave, u64 address) {
  const auto window = [&](u64 first, u64 size, void* host, std::size_t lane_stride = 0) {
    const u64 starts = size < access.bytes ? 0 : size - access.bytes + 1;
    return Window{first, starts, static_cast<std::byte*>(host), lane_stride};
  };
  const u64 aperture = access.space == Space::global ? 0 : address & ~low_bits(32);
  if (aperture == kSharedApertureBase) {
    return window(aperture, wave.group_memory.size_bytes(), wave.group_memory.data());
  }
  if (aperture == kPrivateApertureBase) {
    return window(aperture, wave.private_size, wave.private_memory.data(), wave.private_size);
  }
  const Mapping& mapping =
      wave.surroundings->memory.mapping_of(address, access.action != Action::load);
  return window(mapping.address, mapping.size, mapping.host);
}

std::byte* zeroed_spare(Places& places, unsigned lane) {
  return static_cast<std::byte*>(std::memset(places.spare[lane], 0, kWidestAccess));
}

// For an access that passes the end of its window.
std::byte* stand_in(const MemoryAccess& access, Wave& wave, u64 address, unsigned lane,
                    Places& places) {
  // Beyond its group's memory, a ds instruction reads zero and writes nothing.
  if (access.space == Space::group) return zeroed_spare(places, lane);
  if (address >= kSharedApertureBase) {
    throw WaveFault{DispatchOutcome::Kind::aperture_violation, address,
                    access.action != Action::load};
  }
  places.straddling |= u64{1} << lane;
  wave.surroundings->memory.read(address, {places.spare[lane], access.bytes});
  return places.spare[lane];
}

void locate(const MemoryAccess& access, Wave& wave, const Addresses& addresses, u64 lanes,
            Places& places) {
  Window window;
  for (const unsigned lane : Lanes(lanes)) {
    const u64 address = addresses[lane];
    if (address - window.address >= window.starts) [[unlikely]] {
      window = window_of(access, wave, address);
      if (address - window.address >= window.starts) {
        places.host[lane] = stand_in(access, wave, address, lane, places);
        continue;
      }
    }
    places.host[lane] = window.host + (address - window.address) + lane * window.lane_stride;
  }
}

// One host access for each lane, so that an aligned 64-bit value is never torn.
template <std::size_t Words>
void move_words(const MemoryAccess& access, const MemoryAccess::Part& part, Wave& wave,
                const Places& places) {
  u32 words[Words];
  if (access.action == Action::load) {
    u32* const rows = wave.row(part.result);
    for (const unsigned lane : Lanes(wave.exec())) {
      std::memcpy(words, places.host[lane], sizeof words);
      asm("" : "+m"(words));
      for (std::size_t i = 0; i < Words; ++i) rows[i * kRow + lane] = words[i];
    }
  } else {
    const u32* const rows = wave.row(part.data);
    for (const unsigned lane : Lanes(wave.exec())) {
      for (std::size_t i = 0; i < Words; ++i) words[i] = rows[i * kRow + lane];
      asm("" : "+m"(words));
      std::memcpy(places.host[lane], words, sizeof words);
    }
  }
}

template <class T>
void move_small(const MemoryAccess& access, const MemoryAccess::Part& part, Wave& wave,
                const Places& places) {
  const u32 shift = access.half == WordHalf::upper ? 16 : 0;
  if (access.action == Action::store) {
    for (const unsigned lane : Lanes(wave.exec())) {
      const T value = wave.row(part.data)[lane] >> shift;
      std::memcpy(places.host[lane], &value, sizeof value);
    }
    return;
  }
  const u32 written = access.half == WordHalf::whole ? ~0U : 0xffffU << shift;
  // Registers with ECC are written whole.
  const u32 kept = wave.surroundings->architecture.sram_ecc ? 0 : ~written;
  for (const unsigned lane : Lanes(wave.exec())) {
    const T bits = load_from<T>(places.host[lane]);
    const u32 value = access.sign_extends ? signed_field(bits, 0, 8 * sizeof(T)) : bits;
    u32& target = wave.row(part.result)[lane];
    target = (target & kept) | (value << shift & written);
  }
}

template <class T>
void update_atomically(const MemoryAccess& access, Wave& wave, const Places& places) {
  const MemoryAccess::Part& part = access.parts[0];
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
      updated = access.atomic(old, operand(part.data), operand(access.second_data), 0).value;
    } while (!cell.compare_exchange_weak(old, updated));
    wave.surroundings->wrote_memory |= updated != old;
    if (!access.returns) continue;
    wave.row(part.result)[lane] = old;
    if constexpr (sizeof(T) == 8) wave.row(part.result + 1)[lane] = old >> 32;
  }
}

void transfer(const MemoryAccess& access, const MemoryAccess::Part& part, Wave& wave,
              const Places& places) {
  if (access.action == Action::atomic) {
    return access.bytes == 4 ? update_atomically<u32>(access, wave, places)
                             : update_atomically<u64>(access, wave, places);
  }
  switch (access.bytes) {
    case 1:
      return move_small<u8>(access, part, wave, places);
    case 2:
      return move_small<u16>(access, part, wave, places);
    case 4:
      return move_words<1>(access, part, wave, places);
    case 8:
      return move_words<2>(access, part, wave, places);
    case 12:
      return move_words<3>(access, part, wave, places);
    default:
      return move_words<4>(access, part, wave, places);
  }
}

// The commonest access is a word for every lane, side by side, and takes one translation and one
// copy. Returns false, having done nothing, for any other.
HIPSIM_VECTORISED bool transfer_as_row(const MemoryAccess& access, const MemoryAccess::Part& part,
                                       Wave& wave, const Addresses& addresses) {
  if (access.bytes != 4 || access.action == Action::atomic || wave.exec() != wave.all_lanes) {
    return false;
  }
  const u64 first = addresses[0];
  u64 scattered = 0;
  for (std::size_t block = 0; block < wave.size; block += 32) {
    for (std::size_t i = block; i < block + 32; ++i) scattered |= addresses[i] ^ (first + 4 * i);
  }
  if (scattered != 0) return false;
  const Window window = window_of(access, wave, first);
  const u64 start = first - window.address;
  if (window.lane_stride != 0 || start + 4 * (wave.size - 1) >= window.starts) return false;

  const bool loads = access.action == Action::load;
  u32* const row = wave.row(loads ? part.result : part.data);
  for (std::size_t lane = 0; lane < wave.size; lane += 8) {
    void* const memory = window.host + start + 4 * lane;
    std::memcpy(loads ? row + lane : memory, loads ? memory : row + lane, 8 * sizeof(u32));
  }
  return true;
}

void transfer_by_lane(const MemoryAccess& access, const MemoryAccess::Part& part, Wave& wave,
                      const Addresses& addresses, u64 out_of_range) {
  Places places;
  for (const unsigned lane : Lanes(out_of_range)) places.host[lane] = zeroed_spare(places, lane);
  locate(access, wave, addresses, wave.exec() & ~out_of_range, places);
  transfer(access, part, wave, places);
  if (access.action != Action::store) return;
  for (const unsigned lane : Lanes(places.straddling)) {
    wave.surroundings->memory.write(addresses[lane], {places.spare[lane], access.bytes});
  }
}

}  // namespace

void run_memory_access(const MemoryAccess& access, Wave& wave) {
  // A load may overwrite the address, so all of them come first.
  Addresses addresses[2];
  u64 out_of_range = 0;
  for (unsigned i = 0; i < access.part_count; ++i) {
    out_of_range = compute_addresses(access, wave, access.parts[i].offset, addresses[i]);
  }
  if (access.coherent) {
    std::atomic_thread_fence(std::memory_order_seq_cst);
    wave.poll();
  }
  for (unsigned i = 0; i < access.part_count; ++i) {
    if (out_of_range == 0 && transfer_as_row(access, access.parts[i], wave, addresses[i])) continue;
    transfer_by_lane(access, access.parts[i], wave, addresses[i], out_of_range);
  }
  wave.surroundings->wrote_memory |= access.action == Action::store &&
                                     (access.space == Space::global || access.space == Space::flat);
}

}  // namespace hipsim
