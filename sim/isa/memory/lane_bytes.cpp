#include "sim/isa/memory/lane_bytes.h"

namespace hipsim {
namespace {

using Words = std::array<u32, sizeof(LaneBytes) / 4>;

u32 shift_of(const Transfer& transfer) {
  return transfer.half == Transfer::WordHalf::upper ? 16 : 0;
}

}  // namespace

LaneBytes bytes_to_store(const Transfer& transfer, const Wave& wave, unsigned lane) {
  Words words{};
  for (unsigned i = 0; 4 * i < transfer.bytes; ++i) {
    words[i] = wave.vectors[(transfer.data + i) * kRow + lane];
  }
  if (transfer.bytes < 4) words[0] = field(words[0], shift_of(transfer), 8 * transfer.bytes);
  return std::bit_cast<LaneBytes>(words);
}

void deliver(const Transfer& transfer, Wave& wave, unsigned lane, const LaneBytes& bytes) {
  const auto words = std::bit_cast<Words>(bytes);
  if (transfer.bytes < 4) return deliver_narrow(transfer, wave, lane, words[0]);
  for (unsigned i = 0; 4 * i < transfer.bytes; ++i) wave.row(transfer.result + i)[lane] = words[i];
}

LanesByMemory lanes_by_memory(const Transfer& transfer, const LaneAddresses& addresses,
                              const Wave& wave) {
  const u64 lanes = wave.exec() & ~addresses.out_of_range;
  if (transfer.space == Transfer::Space::global) return {.global = lanes};
  if (addresses.base == kSharedApertureBase) return {.shared = lanes};
  if (addresses.base == kPrivateApertureBase) return {};
  LanesByMemory sorted;
  for (const unsigned lane : Lanes(lanes)) {
    const u64 aperture = addresses.of_lane(lane) & ~low_bits(32);
    if (aperture == kPrivateApertureBase) continue;
    (aperture == kSharedApertureBase ? sorted.shared : sorted.global) |= u64{1} << lane;
  }
  return sorted;
}

void blame_a_lane(WaveFault& fault, const Transfer& transfer, const LaneAddresses& addresses,
                  const Wave& wave) {
  if (fault.lane) {
    fault.address = addresses.of_lane(*fault.lane);
    return;
  }
  for (const unsigned lane : Lanes(wave.exec())) {
    if (fault.address - addresses.of_lane(lane) >= transfer.bytes) continue;
    fault.lane = lane;
    return;
  }
}

}  // namespace hipsim
