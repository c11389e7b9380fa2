// Clocks, float modes, register indexing and the hardware registers.

#include "sim/isa/units/units.h"
#include "sim/machine/clock.h"

namespace hipsim {
namespace {

u64 read_clock(Wave& wave, bool wall_clock) {
  wave.poll();
  return wall_clock ? wall_clock_ticks() : host_nanoseconds() / (1'000'000'000 / kShaderClockHz);
}

u32& writable_register(HardwareRegister name, Wave& wave) {
  if (name == HardwareRegister::mode) return wave.mode;
  if (name == HardwareRegister::private_state) return wave.private_state;
  return wave.scalars[kFlatScratch + (name == HardwareRegister::flat_scratch_high ? 1 : 0)];
}

u32 read_register(HardwareRegister name, Wave& wave) {
  const Architecture& architecture = wave.host_thread->architecture;
  const u32 units_per_die = architecture.compute_units / architecture.dies;
  switch (name) {
    case HardwareRegister::private_state:
      return wave.private_state | (wave.barrier_complete ? 1 << 2 : 0) | wave.scalars[kScc] << 9 |
             (wave.private_size != 0 ? 1 << 18 : 0);
    case HardwareRegister::apertures:
      return kSharedApertureBase >> 32 | kPrivateApertureBase >> 48;
    case HardwareRegister::cdna_id: {
      const u32 unit = wave.compute_unit % units_per_die;
      return unit / kUnitsPerShaderEngine % 8 << 13 | unit % kUnitsPerShaderEngine << 8 |
             wave.index_in_group % 8;
    }
    case HardwareRegister::rdna_id:
      // Two compute units make a work-group processor.
      return wave.compute_unit / kUnitsPerShaderEngine % 8 << 18 |
             wave.compute_unit % kUnitsPerShaderEngine / 2 << 10 | wave.index_in_group % 16;
    case HardwareRegister::die:
      return wave.compute_unit / units_per_die;
    case HardwareRegister::short_cycles:
      return field(read_clock(wave, false), 0, 20);
    case HardwareRegister::cycles_low:
      return read_clock(wave, false);
    case HardwareRegister::cycles_high:
      return read_clock(wave, false) >> 32;
    default:
      return writable_register(name, wave);
  }
}

}  // namespace

void execute(const GetRegister& get, Wave& wave) {
  const auto& [name, offset, width] = get.source;
  wave.scalars[get.target] = field(read_register(name, wave), offset, width);
}

void execute(const SetRegister& set, Wave& wave) {
  const auto& [name, offset, width] = set.target;
  const u32 mask = low_bits(width) << offset;
  u32& word = writable_register(name, wave);
  word = (word & ~mask) | (set.value.read(wave) << offset & mask);
}

void execute(const ReadClock& clock, Wave& wave) {
  wave.set_pair(clock.target, read_clock(wave, clock.wall_clock));
}

void execute(const StartIndexing& start, Wave& wave) {
  wave.indexed_operands = start.operands;
  wave.scalars[kM0] =
      (wave.scalars[kM0] & ~0xf0ffU) | start.operands << 12 | field(start.index.read(wave), 0, 8);
}

void execute(const StopIndexing& /*stop*/, Wave& wave) { wave.indexed_operands = 0; }

}  // namespace hipsim
