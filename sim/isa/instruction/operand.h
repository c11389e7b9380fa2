#pragma once

#include "sim/isa/state/wave.h"

namespace hipsim {

struct Operand {
  enum class Kind : u8 { constant, scalar, vector, lane_index };

  static Operand constant(u64 value) { return {.value = value}; }
  static Operand scalar(u16 index) { return {.kind = Kind::scalar, .index = index}; }
  static Operand vector(u16 index) { return {.kind = Kind::vector, .index = index}; }

  // Of a constant or a scalar register. Bits beyond the operand's width are arbitrary.
  u64 read(const Wave& wave) const { return kind == Kind::scalar ? wave.pair(index) : value; }

  // The float of that many bits that is meant, with its sign as the modifiers make it.
  u32 modified(u32 word, unsigned bits) const {
    const u32 sign = 1U << (bits - 1);
    return (field(word, offset, bits) & ~(absolute ? sign : 0)) ^ (negate ? sign : 0);
  }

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

}  // namespace hipsim
