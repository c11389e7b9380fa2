#pragma once

#include "sim/isa/units/instruction.h"

namespace hipsim {

// Each gives null if the mnemonic belongs to another.
InstructionPointer decode_control(Syntax& syntax);
InstructionPointer decode_special_register(Syntax& syntax);
InstructionPointer decode_scalar_load(Syntax& syntax);
InstructionPointer decode_scalar_alu(Syntax& syntax);
InstructionPointer decode_lane_move(Syntax& syntax);
InstructionPointer decode_vector_alu(Syntax& syntax);
InstructionPointer decode_vector_memory(Syntax& syntax);
InstructionPointer decode_image_memory(Syntax& syntax);

InstructionPointer decode_dual_issue(Syntax& first, Syntax& second);

}  // namespace hipsim
