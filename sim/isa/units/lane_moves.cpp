#include "sim/isa/units/units.h"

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
  const u32 lane =
      read.lane ? read.lane->read(wave) & (wave.size - 1) : std::countr_zero(wave.exec()) % kRow;
  wave.scalars[read.target] = wave.row(read.data)[lane];
}

void execute(const WriteLane& write, Wave& wave) {
  wave.row(write.target)[write.lane.read(wave) & (wave.size - 1)] = write.value.read(wave);
}

void execute(const Permute& permute, Wave& wave) {
  // On RDNA the two halves of a wave64 cannot reach each other.
  const u32 reach = wave.host_thread->architecture.wave_size;
  const auto other = [&](u32 lane) {
    return lane / reach * reach + (wave.row(permute.address)[lane] + permute.offset) / 4 % reach;
  };
  if (!permute.gives) return gather(wave, permute.target, permute.data, FromInactive::zero, other);
  Row result{};
  for (const unsigned lane : Lanes(wave.exec())) result[other(lane)] = wave.row(permute.data)[lane];
  for (const unsigned lane : Lanes(wave.exec())) wave.row(permute.target)[lane] = result[lane];
}

void execute(const Swizzle& swizzle, Wave& wave) {
  const u32 pattern = swizzle.pattern;
  gather(wave, swizzle.target, swizzle.data, FromInactive::zero, [=](u32 lane) {
    if (pattern >= 0x8000) return (lane & ~3U) | field(pattern, lane % 4 * 2, 2);
    const u32 within =
        ((lane & field(pattern, 0, 5)) | field(pattern, 5, 5)) ^ field(pattern, 10, 5);
    return (lane & 32) | within;
  });
}

void execute(const RowPermute& permute, Wave& wave) {
  const u64 choices = join(permute.low.read(wave), permute.high.read(wave));
  const u32 other_row = permute.crosses_rows ? 16 : 0;
  gather(wave, permute.target, permute.data, permute.from_inactive,
         [=](u32 lane) { return ((lane & ~15U) ^ other_row) | field(choices, lane % 16 * 4, 4); });
}

}  // namespace hipsim
