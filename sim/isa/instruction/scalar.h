#pragma once

#include <array>

#include "sim/isa/instruction/operand.h"

namespace hipsim {

struct ScalarStep {
  explicit ScalarStep(const Operation& performed)
      : operation(&performed), wide(width_of(performed.result) == 64) {}

  const Operation* operation;
  bool wide;
  u16 target = kDiscard;
  std::array<Operand, 3> sources{};
};

// One of the vector unit's float operations, on scalars. It follows the float mode.
struct ScalarFloatStep {
  ScalarStep step;
  bool clamp = false;
  float output_scale = 1;
};

// The step writes EXEC, and `copy` gets the old mask or the new one.
struct ExecUpdate {
  ScalarStep step;
  u16 copy;
  bool saves_old;
};

// M0 is added to the number of the source register, or of the target.
struct IndexedMove {
  u16 target;
  Operand source;
  bool wide;
  bool indexes_source;
};

enum class HardwareRegister : u8 {
  mode,
  private_state,
  apertures,
  cdna_id,
  rdna_id,
  die,
  short_cycles,
  cycles_low,
  cycles_high,
  flat_scratch_low,
  flat_scratch_high,
};

// Bits of a hardware register: hwreg(HW_REG_MODE, 4, 2).
struct RegisterField {
  HardwareRegister name;
  u32 offset;
  u32 width;
};

struct GetRegister {
  u16 target;
  RegisterField source;
};

struct SetRegister {
  RegisterField target;
  Operand value;
};

struct ReadClock {
  u16 target;
  bool wall_clock;
};

// s_set_gpr_idx_on. The bits of `operands` are those of VectorStep::indexed_operands.
struct StartIndexing {
  Operand index;
  u32 operands;
};

struct StopIndexing {};

}  // namespace hipsim
