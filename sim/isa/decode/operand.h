#pragma once

#include <string_view>

#include "sim/isa/decode/syntax.h"
#include "sim/isa/instruction/operand.h"

namespace hipsim {

// A constant is converted to what hardware supplies for an operand of that type.
Operand parse_operand(const Syntax& syntax, std::string_view text, Type type);

inline Operand take_source(Syntax& syntax, Type type) {
  return parse_operand(syntax, syntax.take_operand(), type);
}

// These give the first register of a range.
u16 take_scalar_register(Syntax& syntax);
u16 take_vector_register(Syntax& syntax);

}  // namespace hipsim
