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

// What mul:2, mul:4 or div:2 multiplies a float result by.
inline float take_output_scale(Syntax& syntax) {
  return static_cast<float>(syntax.take_number("mul").value_or(1)) /
         static_cast<float>(syntax.take_number("div").value_or(1));
}

// These give the first register of a range.
u16 take_scalar_register(Syntax& syntax);
u16 take_vector_register(Syntax& syntax);

}  // namespace hipsim
