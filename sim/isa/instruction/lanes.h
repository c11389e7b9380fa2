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

// Each lane names another, to which it gives its value or from which it takes one.
struct Permute {
  u16 target;
  u16 address;
  u16 data;
  u32 offset;
  bool gives;
};

struct Swizzle {
  u16 target;
  u16 data;
  u32 pattern;
};

// What a lane gets if the lane that it takes from is inactive.
enum class FromInactive : u8 { zero, nothing, value };

// Two scalars hold a 4-bit choice for each lane of a row of 16.
struct RowPermute {
  u16 target;
  u16 data;
  Operand low;
  Operand high;
  FromInactive from_inactive;
  bool crosses_rows;
};

}  // namespace hipsim
