#pragma once

#include "sim/isa/decode/operand.h"

namespace hipsim {

// A load, store or atomic over a wave's lanes, in any kind of memory.
struct MemoryAccess {
  enum class Action : u8 { load, store, atomic };
  enum class Space : u8 { global, flat, scratch, group, buffer };
  enum class WordHalf : u8 { whole, lower, upper };

  // Some group memory instructions make two transfers from one address.
  struct Part {
    i32 offset = 0;
    u16 data = 0;
    u16 result = 0;
  };

  Action action = Action::load;
  Space space = Space::global;
  u8 bytes = 4;
  bool sign_extends = false;
  WordHalf half = WordHalf::whole;
  bool coherent = false;  // bypasses caches, so it may be waiting for another agent

  Operand lane_address;  // a vector register, or nothing
  Operand base;          // a scalar or a constant
  u16 resource = 0;      // a buffer's descriptor

  std::array<Part, 2> parts{};
  u8 part_count = 1;

  LaneFunction atomic = nullptr;
  u16 second_data = 0;
  bool returns = false;
};

// The bit of a buffer's descriptor that gives each lane its own memory, in its last word.
inline constexpr u32 kPerLaneBuffer = 1 << 23;

// Throws WaveFault.
void run_memory_access(const MemoryAccess& access, Wave& wave);

}  // namespace hipsim
