#pragma once

#include "sim/isa/units/instruction.h"

namespace hipsim {

// Wraps an instruction in the faults that its kind can have. `syntax` must be untouched.
InstructionPointer with_fault_sites(InstructionPointer instruction, Syntax syntax);

}  // namespace hipsim
