// Works out the addresses of loads, stores and atomics, and hands them to the memory port.

#include <algorithm>

#include "sim/isa/units/units.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

using Space = Transfer::Space;

alignas(64) constexpr std::array<u32, 2 * kRow> kZeroRows{};

HIPSIM_VECTORISED void add_to_row(const u32* row, u32 addend, u32* sums) {
  HIPSIM_LANE_LOOP
  for (std::size_t i = 0; i < kRow; ++i) sums[i] = row[i] + addend;
}

// Addresses in group and private memory wrap at 32 bits, and are worked out in `spare`.
HIPSIM_INLINE LaneAddresses addresses_of(const MemoryAccess& access, Wave& wave, i32 offset,
                                         u32* spare) {
  const bool per_lane = access.lane_address.kind == Operand::Kind::vector;
  const u32* const low = per_lane ? wave.row(access.lane_address.index) : kZeroRows.data();
  u64 base = access.base.read(wave);
  Space space = access.first().space;
  u64 out_of_range = 0;
  if (space == Space::buffer) {
    const u32* const descriptor = &wave.scalars[access.resource];
    if ((descriptor[3] & kPerLaneBuffer) != 0) {
      // The stack pointer counts the bytes of the whole wave.
      base = static_cast<u32>(base) / wave.size;
      space = Space::scratch;
    } else {
      if (field(descriptor[1], 16, 16) != 0) stop_at_gap("a buffer with a stride");
      base = static_cast<u32>(base);
      for (const unsigned lane : Lanes(wave.exec())) {
        if (base + low[lane] + offset + access.first().bytes > descriptor[2]) {
          out_of_range |= u64{1} << lane;
        }
      }
      base += wave.pair(access.resource) & low_bits(48);
    }
  }
  base += offset;
  if (space == Space::scratch || space == Space::group) {
    const u64 aperture = space == Space::group ? kSharedApertureBase : kPrivateApertureBase;
    add_to_row(low, base, spare);
    return {aperture, spare, kZeroRows.data(), out_of_range};
  }
  return {base, low, access.has_wide_addresses() ? low + kRow : kZeroRows.data(), out_of_range};
}

// The end of a buffer may cut through a load or a store, though not through an atomic.
void execute_word_by_word(const MemoryAccess& access, Wave& wave) {
  const auto& [offset, whole] = access.parts[0];
  const unsigned words = whole.bytes / 4;
  // The word that overwrites the address comes last.
  const unsigned last = std::min<unsigned>(access.lane_address.index - whole.result, words - 1);
  MemoryAccess one_word = access;
  for (unsigned i = 1; i <= words; ++i) {
    const unsigned word = (last + i) % words;
    MemoryAccess::Part& part = one_word.parts[0];
    part.offset = offset + 4 * word;
    part.transfer.bytes = 4;
    part.transfer.data = whole.data + word;
    part.transfer.result = whole.result + word;
    execute(one_word, wave);
  }
}

void load_narrow_scalar(const ScalarLoad& load, Wave& wave) {
  // Each term of the address loses its low bits by itself.
  const u64 aligned = ~u64{load.narrow_bytes - 1U};
  const u64 address = (wave.pair(load.base) & aligned) +
                      (static_cast<u32>(load.index.read(wave)) & aligned) + (load.offset & aligned);
  u32 word = 0;
  wave.host_thread->memory.read(
      address, std::as_writable_bytes(std::span(&word, 1)).first(load.narrow_bytes), load.policy);
  wave.scalars[load.target] =
      load.sign_extends ? signed_field(word, 0, 8 * load.narrow_bytes) : word;
}

}  // namespace

void execute(const MemoryAccess& access, Wave& wave) {
  // The first part of a load from group memory may overwrite the address of the second.
  alignas(64) u32 spare[2][kRow];
  LaneAddresses addresses[2];
  for (unsigned i = 0; i < access.part_count; ++i) {
    addresses[i] = addresses_of(access, wave, access.parts[i].offset, spare[i]);
  }
  const Transfer& first = access.first();
  if (addresses[0].out_of_range != 0 && first.bytes > 4 && first.atomic == nullptr) {
    return execute_word_by_word(access, wave);
  }
  if (first.action == Transfer::Action::store) {
    wave.host_thread->wrote_memory |= first.space == Space::global || first.space == Space::flat;
  } else if (first.policy.scope != Scope::wave) {
    wave.poll();
  }
  for (unsigned i = 0; i < access.part_count; ++i) {
    wave.host_thread->memory.move(access.parts[i].transfer, addresses[i], wave);
  }
}

void execute(const LoadToGroup& work, Wave& wave) {
  execute(work.load, wave);
  const auto& [offset, loaded] = work.load.parts[0];
  Transfer store;
  store.action = Transfer::Action::store;
  store.space = Space::group;
  store.bytes = std::max<u8>(loaded.bytes, 4);
  store.data = loaded.result;
  // Three words leave a gap for the fourth.
  const u32 stride = std::bit_ceil(store.bytes);
  const u32 start = 4 * field(wave.scalars[kM0], 2, 16) + offset;
  std::array<u32, kRow> offsets{};
  for (u32 lane = 0; lane < kRow; ++lane) offsets[lane] = start + lane * stride;
  wave.host_thread->memory.move(store, {kSharedApertureBase, offsets.data(), kZeroRows.data(), 0},
                                wave);
}

void execute(const ScalarLoad& load, Wave& wave) {
  if (load.narrow_bytes != 0) return load_narrow_scalar(load, wave);
  const u64 address = wave.pair(load.base) + static_cast<u32>(load.index.read(wave)) + load.offset;
  const std::span registers(&wave.scalars[load.target], load.words);
  wave.host_thread->memory.read(address & ~u64{3}, std::as_writable_bytes(registers), load.policy);
}

void execute(const CacheControl& control, Wave& wave) {
  wave.host_thread->memory.control_caches(control);
}

}  // namespace hipsim
