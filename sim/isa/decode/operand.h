#pragma once

#include <string_view>

#include "sim/isa/decode/syntax.h"
#include "sim/isa/semantics/operation.h"
#include "sim/isa/state/wave.h"

namespace hipsim {

struct Operand {
  enum class Kind : u8 { constant, scalar, vector, lane_index };

  static Operand constant(u64 value) { return {.value = value}; }
  static Operand scalar(u16 index) { return {.kind = Kind::scalar, .index = index}; }
  static Operand vector(u16 index) { return {.kind = Kind::vector, .index = index}; }

  // Of a constant or a scalar register. Bits beyond the operand's width are arbitrary.
  u64 read(const Wave& wave) const { return kind == Kind::scalar ? wave.pair(index) : value; }

  Kind kind = Kind::constant;
  u16 index = 0;
  u64 value = 0;

  // Modifiers, which only the vector unit has.
  bool negate = false;
  bool absolute = false;
  bool sign_extend = false;
  u8 offset = 0;  // of the part of the word that is meant
  u8 width = 32;
};

// A constant is converted to what hardware supplies for an operand of that type.
Operand parse_operand(const Syntax& syntax, std::string_view text, Type type);

inline Operand take_source(Syntax& syntax, Type type) {
  return parse_operand(syntax, syntax.take_operand(), type);
}

// These give the first register of a range.
u16 take_scalar_register(Syntax& syntax);
u16 take_vector_register(Syntax& syntax);

}  // namespace hipsim
