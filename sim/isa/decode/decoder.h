#pragma once

#include <string_view>

#include "sim/isa/units/instruction.h"

namespace hipsim {

// Ends the process at a gap.
InstructionPointer decode(std::string_view text, const Syntax::Words& words,
                          const Architecture& architecture);

}  // namespace hipsim
