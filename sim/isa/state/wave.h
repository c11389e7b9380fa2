#pragma once

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "sim/isa/state/dispatch.h"
#include "sim/isa/state/global_wave_sync.h"
#include "sim/isa/state/memory_port.h"
#include "sim/isa/types.h"
#include "sim/machine/address_space.h"

namespace hipsim {

struct Executable;

// Places in a wave's scalar file, after s0 to s105.
enum ScalarRegister : u16 {
  kVcc = 106,
  kTrapTemporaries = 108,
  kM0 = 124,
  kExec = 126,
  kFlatScratch = 128,
  kScc = 130,
  kDiscard = 132,  // where results for `null` go
  kScalarRegisters = 134,
};

// The accumulation registers follow v255.
inline constexpr u16 kFirstAccumulator = 256;
inline constexpr u16 kVectorRegisters = 512;
// Four spare rows let the last registers be named as part of a range, and carry loads to group
// memory. Then each source has two in which it is staged, unless it is used as it lies.
inline constexpr u16 kFirstStagingRow = kVectorRegisters + 4;
inline constexpr u16 kVectorRows = kFirstStagingRow + 2 * kMaxSources;

// Round to nearest even and keep subnormals: the low byte of the MODE register.
inline constexpr u32 kIeeeFloatMode = 0xf0;
// FP16_OVFL: what overflows a half or an 8-bit float becomes its largest value.
inline constexpr u32 kSaturatingMode = 1 << 23;

// What the waves on one host thread share.
struct HostThreadState {
  const Architecture& architecture;
  const Dispatch& dispatch;
  GlobalWaveSync& global_sync;
  MemoryPort& memory;
  // From these the scheduler tells waves that wait for others from waves that work.
  bool polled = false;
  bool wrote_memory = false;
};

// Which work-group a wave belongs to.
struct GroupPlace {
  std::array<u32, 3> id;
  std::array<u32, 3> size;
  u64 kernel_entry;
};

struct Wave {
  enum class State : u8 { running, yielded, at_barrier, ended };

  u32* row(std::size_t index) { return &vectors[index * kRow]; }

  // In two loads: one would wait for all earlier stores to reach the cache, if a word is new.
  u64 pair(u16 index) const {
    u32 low = scalars[index];
    asm("" : "+r"(low));
    return join(low, scalars[index + 1]);
  }
  void set_pair(u16 index, u64 value) { std::memcpy(&scalars[index], &value, sizeof value); }

  // A lane mask takes one register or two.
  u64 mask(u16 index) const { return pair(index) & all_lanes; }
  void set_mask(u16 index, u64 value) {
    scalars[index] = value;
    if (size == 64) scalars[index + 1] = value >> 32;
  }
  u64 exec() const { return mask(kExec); }
  unsigned first_lane() const { return std::countr_zero(exec()) % size; }  // 0 if none is active
  bool all_active() const { return (scalars[kExec] & scalars[kExec + size / 64]) == ~0U; }

  // For an instruction that looks at what others change. A loop of them soon gives way.
  void poll() {
    host_thread->polled = true;
    if (++polls % 16 == 0) state = State::yielded;
  }

  std::array<u32, kScalarRegisters> scalars;
  State state = State::running;
  u32 size = 64;
  u64 all_lanes = ~u64{0};
  u32 mode = kIeeeFloatMode;
  u32 indexed_operands = 0;  // as s_set_gpr_idx_on gives them
  u32 private_state = 0;     // of RDNA 4's STATE_PRIV, the priority that s_setprio gives
  u32 polls = 0;
  u32 compute_unit = 0;
  u32 index_in_group = 0;
  bool has_signalled = false;        // its group's barrier, which is not complete yet
  bool barrier_complete = false;     // and the wave has not waited for it yet
  std::optional<u64> awaited_round;  // of a global barrier

  u64 pc = 0;
  const Executable* last = nullptr;
  HostThreadState* host_thread = nullptr;
  const GroupPlace* group = nullptr;

  std::span<u32> group_memory;
  // Each lane's private memory is contiguous here, where hardware interleaves the lanes.
  std::vector<u32> private_memory;
  u32 private_size = 0;  // in bytes, for each lane

  alignas(64) std::array<u32, kVectorRows * kRow> vectors;
};

}  // namespace hipsim
