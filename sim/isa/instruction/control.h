#pragma once

#include <array>
#include <optional>

#include "sim/isa/instruction/operand.h"

namespace hipsim {

// Affects nothing but speed.
struct Hint {};

// A wave counts its accesses that have not ended. On CDNA, vmcnt counts stores too. RDNA 4 calls
// the first three loadcnt, storecnt and dscnt, and splits off those after expcnt.
enum Counter : u8 { kVmcnt, kVscnt, kLgkmcnt, kExpcnt, kKmcnt, kSamplecnt, kBvhcnt, kCounters };

// Holds the wave until each counter that it names is at most that.
struct Wait {
  std::array<std::optional<u8>, kCounters> limits;
};

struct Branch {
  u16 tested;  // SCC, VCC or EXEC
  bool if_zero;
  i64 distance;
};

// Goes to the address in `target`, or else by `distance`.
struct Jump {
  u16 link = kDiscard;  // gets the next instruction's address
  std::optional<u16> target = std::nullopt;
  i64 distance = 0;
};

struct EndProgram {};
struct Sleep {};
struct Interrupt {};
struct Trap {};

// Of a work-group. RDNA 4 has an instruction for each half.
struct Barrier {
  bool signals = true;
  bool waits = true;
};

// ds_gws_init or ds_gws_barrier.
struct GlobalBarrier {
  u16 count;
  u32 offset;
  bool initialises;
};

}  // namespace hipsim
