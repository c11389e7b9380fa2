#include <algorithm>

#include "sim/isa/units/units.h"
#include "sim/machine/gap.h"

namespace hipsim {
namespace {

using Row = std::array<u32, kRow>;

// Every active lane gets the value of lane `source_of(lane)`.
template <class SourceOf>
void gather(Wave& wave, u16 target, u16 data, FromInactive from_inactive, SourceOf source_of) {
  const u64 active = wave.exec();
  Row result = load_from<Row>(wave.row(target));
  for (const unsigned lane : Lanes(active)) {
    const u32 source = source_of(lane) % wave.size;
    if (field(active, source, 1) != 0 || from_inactive == FromInactive::value) {
      result[lane] = wave.row(data)[source];
    } else if (from_inactive == FromInactive::zero) {
      result[lane] = 0;
    }
  }
  std::memcpy(wave.row(target), &result, sizeof result);
}

}  // namespace

void execute(const ReadLane& read, Wave& wave) {
  const u32 lane = read.lane ? read.lane->read(wave) & (wave.size - 1) : wave.first_lane();
  wave.scalars[read.target] = wave.row(read.data)[lane];
}

void execute(const WriteLane& write, Wave& wave) {
  wave.row(write.target)[write.lane.read(wave) & (wave.size - 1)] = write.value.read(wave);
}

void execute(const Permute& permute, Wave& wave) {
  const u32 reach = std::min(permute.reach, wave.size);
  const auto other = [&](u32 lane) {
    return lane / reach * reach + (wave.row(permute.address)[lane] + permute.offset) / 4 % reach;
  };
  if (!permute.gives)
    return gather(wave, permute.target, permute.data, permute.from_inactive, other);
  Row result{};
  for (const unsigned lane : Lanes(wave.exec())) result[other(lane)] = wave.row(permute.data)[lane];
  for (const unsigned lane : Lanes(wave.exec())) wave.row(permute.target)[lane] = result[lane];
}

void execute(const Swizzle& swizzle, Wave& wave) {
  const u32 pattern = swizzle.pattern;
  gather(wave, swizzle.target, swizzle.data, FromInactive::zero, [=](u32 lane) {
    if (pattern >= 0xc000) {
      const u32 kept = field(pattern, 0, 5) | 32;
      const u32 distance = field(pattern, 5, 5);
      const u32 rotated = field(pattern, 10, 1) != 0 ? lane - distance : lane + distance;
      return (lane & kept) | (rotated & ~kept);
    }
    if (pattern >= 0x8000) return (lane & ~3U) | field(pattern, lane % 4 * 2, 2);
    const u32 within =
        ((lane & field(pattern, 0, 5)) | field(pattern, 5, 5)) ^ field(pattern, 10, 5);
    return (lane & 32) | within;
  });
}

void execute(const RowPermute& permute, Wave& wave) {
  const u64 choices = join(permute.low.read(wave), permute.high.read(wave));
  const u32 other_row = permute.crosses_rows ? 16 : 0;
  const bool per_lane = permute.low.kind == Operand::Kind::vector;
  gather(wave, permute.target, permute.data, permute.from_inactive, [&](u32 lane) {
    const u64 choice = per_lane ? wave.row(permute.low.index)[lane] : choices >> lane % 16 * 4;
    return ((lane & ~15U) ^ other_row) | field(choice, 0, 4);
  });
}

void execute(const HalfSwap& swap, Wave& wave) {
  if (wave.size == 32) return;
  gather(wave, swap.target, swap.data, FromInactive::value, [](u32 lane) { return lane ^ 32; });
}

void execute(const RowSwap& swap, Wave& wave) {
  if (wave.exec() == 0) return;
  // The manual does not say what becomes of them.
  if (wave.exec() != wave.all_lanes) stop_at_gap("a swap of rows in which some lanes are inactive");
  for (u32 first = 0; first < wave.size; first += 2 * swap.lanes) {
    std::swap_ranges(wave.row(swap.even) + first, wave.row(swap.even) + first + swap.lanes,
                     wave.row(swap.odd) + first + swap.lanes);
  }
}

}  // namespace hipsim
