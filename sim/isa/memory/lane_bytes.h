#pragma once

#include <array>

#include "sim/isa/state/fault.h"
#include "sim/isa/state/wave.h"

// One lane's part in a transfer, for those who cannot move a whole wave's at once.
namespace hipsim {

using LaneBytes = std::array<std::byte, 16>;

// Zero after the transfer's size.
LaneBytes bytes_to_store(const Transfer& transfer, const Wave& wave, unsigned lane);

// Puts what a load or an atomic has found into the lane's registers.
void deliver(const Transfer& transfer, Wave& wave, unsigned lane, const LaneBytes& bytes);

HIPSIM_INLINE void deliver_narrow(const Transfer& transfer, Wave& wave, unsigned lane, u32 bits) {
  const u32 shift = transfer.half == Transfer::WordHalf::upper ? 16 : 0;
  const u32 written = transfer.half == Transfer::WordHalf::whole ? ~0U : 0xffffU << shift;
  // Registers with ECC are written whole.
  const u32 kept = wave.host_thread->architecture.sram_ecc ? 0 : ~written;
  const u32 value = transfer.sign_extends ? signed_field(bits, 0, 8 * transfer.bytes) : bits;
  u32& target = wave.row(transfer.result)[lane];
  target = (target & kept) | (value << shift & written);
}

struct LanesByMemory {
  u64 global = 0;
  u64 shared = 0;
};

// Of the active lanes. The others are in private memory, or out of a buffer's range.
LanesByMemory lanes_by_memory(const Transfer& transfer, const LaneAddresses& addresses,
                              const Wave& wave);

// Gives a fault that names only its address the lane, and the other way round.
void blame_a_lane(WaveFault& fault, const Transfer& transfer, const LaneAddresses& addresses,
                  const Wave& wave);

}  // namespace hipsim
