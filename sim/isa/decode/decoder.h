#pragma once

#include <string_view>

#include "sim/isa/decode/syntax.h"
#include "sim/isa/instruction/instruction.h"

namespace hipsim {

// Ends the process at a gap. A dual-issue pair has the name of its first half.
Instruction decode(std::string_view text, const Syntax::Words& words,
                   const Architecture& architecture);

}  // namespace hipsim
