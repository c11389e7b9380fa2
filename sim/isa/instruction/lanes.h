#pragma once

#include <optional>

#include "sim/isa/instruction/operand.h"

namespace hipsim {

struct ReadLane {
  u16 target;
  u16 data;
  std::optional<Operand> lane;  // otherwise the first active one
};

struct WriteLane {
  u16 target;
  Operand value;
  Operand lane;
};

// What a lane gets if the lane that it takes from is inactive.
enum class FromInactive : u8 { zero, nothing, value };

// Each lane names another, to which it gives its value or from which it takes one.
struct Permute {
  u16 target;
  u16 address;
  u16 data;
  u32 offset;
  bool gives;
  u32 reach;  // the lanes that can name each other
  FromInactive from_inactive;
};

struct Swizzle {
  u16 target;
  u16 data;
  u32 pattern;
};

// Two scalars hold a 4-bit choice for each lane of a row of 16, or `low` is a vector of choices.
struct RowPermute {
  u16 target;
  u16 data;
  Operand low;
  Operand high;
  FromInactive from_inactive;
  bool crosses_rows;
};

// v_permlane64_b32: each half of a wave64 takes the other's values.
struct HalfSwap {
  u16 target;
  u16 data;
};

// The odd runs of `lanes` lanes in one register change places with the even runs in another.
struct RowSwap {
  u16 odd;
  u16 even;
  u32 lanes;
};

}  // namespace hipsim
