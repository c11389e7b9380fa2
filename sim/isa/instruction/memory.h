#pragma once

#include <array>

#include "sim/isa/instruction/operand.h"

namespace hipsim {

// A load, store or atomic over a wave's lanes, in any kind of memory.
struct MemoryAccess {
  struct Part {
    i32 offset = 0;
    Transfer transfer;
  };

  // The parts differ only in their offsets and registers.
  const Transfer& first() const { return parts[0].transfer; }

  // Whether the lanes hold whole addresses, and not offsets.
  bool has_wide_addresses() const {
    const Transfer::Space space = first().space;
    return (space == Transfer::Space::global || space == Transfer::Space::flat) &&
           base.kind != Operand::Kind::scalar;
  }

  Operand lane_address;  // a vector register, or nothing
  Operand base;          // a scalar or a constant
  u16 resource = 0;      // a buffer's descriptor

  // Some group memory instructions make two transfers from one address.
  std::array<Part, 2> parts{};
  u8 part_count = 1;
};

// A load whose results go to group memory, from the address in M0 on, and to no register.
struct LoadToGroup {
  MemoryAccess load;  // into the spare rows
};

// The bit of a buffer's descriptor that gives each lane its own memory, in its last word.
inline constexpr u32 kPerLaneBuffer = 1 << 23;

struct ScalarLoad {
  u16 target = 0;
  u16 words = 0;
  u8 narrow_bytes = 0;  // if it loads less than a word
  bool sign_extends = false;
  u16 base = 0;
  Operand index;
  i64 offset = 0;
  CachePolicy policy;
};

}  // namespace hipsim
