#pragma once

#include <optional>
#include <vector>

#include "sim/isa/instruction/operand.h"
#include "sim/isa/semantics/float_format.h"

namespace hipsim {

// Converts each lane's floats to a small format or from one, with a scale or random rounding.
// Floats are packed without gaps, and may fill many registers or a part of one.
struct PackedConversion {
  unsigned source_rows() const { return (count / sources.size() * from.bits() + 31) / 32; }
  unsigned target_rows() const { return (count * to.bits() + 31) / 32; }

  FloatFormat from;
  FloatFormat to;
  unsigned count = 1;
  std::vector<Operand> sources{};  // two take turns
  std::optional<Operand> random{};
  std::optional<Operand> scale{};  // a float, of which only the exponent counts
  u16 target = 0;
  u8 target_offset = 0;  // in bits; the rest of the register stays
};

}  // namespace hipsim
