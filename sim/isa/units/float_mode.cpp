#include "sim/isa/units/float_mode.h"

#include <algorithm>
#include <cfenv>

#include "sim/isa/semantics/floats.h"

namespace hipsim {
namespace {

u64 bits_in_lane(Type type, const u32* rows, unsigned lane) {
  return type == Type::float64 ? join(rows[lane], rows[lane + kRow]) : rows[lane];
}

void set_lane(Type type, u32* rows, unsigned lane, u64 bits) {
  rows[lane] = bits;
  if (type == Type::float64) rows[lane + kRow] = bits >> 32;
}

u64 without_subnormal(Type type, u64 bits) {
  const unsigned sign = width_of(type) - 1;
  const unsigned fraction = type == Type::float16 ? 10 : type == Type::float32 ? 23 : 52;
  return field(bits, fraction, sign - fraction) == 0 ? bits & u64{1} << sign : bits;
}

double value_of(Type type, u64 bits) {
  if (type == Type::float16) return from_half(bits);
  if (type == Type::float32) return std::bit_cast<float>(static_cast<u32>(bits));
  return std::bit_cast<double>(bits);
}

}  // namespace

FloatMode::FloatMode(u32 mode, const Operation& operation) : mode_(mode), operation_(operation) {
  constexpr int kHostModes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
  if (rounding() != 0) std::fesetround(kHostModes[rounding()]);
}

FloatMode::~FloatMode() {
  if (rounding() != 0) std::fesetround(FE_TONEAREST);
}

u32 FloatMode::rounding() const {
  if (!is_float(operation_.result)) return 0;
  return field(mode_, operation_.result == Type::float32 ? 0 : 2, 2);
}

u32 FloatMode::subnormals(Type type) const {
  return field(mode_, type == Type::float32 ? 4 : 6, 2);
}

const u32* FloatMode::admit(Type type, const u32* rows, u32* spare) const {
  if (!is_float(type) || (subnormals(type) & 1) != 0 || operation_.name.starts_with("class_")) {
    return rows;
  }
  for (unsigned lane = 0; lane < kRow; ++lane) {
    set_lane(type, spare, lane, without_subnormal(type, bits_in_lane(type, rows, lane)));
  }
  return spare;
}

void FloatMode::finish(u32* rows, u64 lanes, float scale, bool clamp) const {
  const Type type = operation_.result;
  if (!is_float(type)) return;
  const bool clamps_nan = field(mode_, 8, 1) != 0;
  for (const unsigned lane : Lanes(lanes)) {
    u64 bits = bits_in_lane(type, rows, lane);
    if (scale != 1 || clamp) {
      double value = value_of(type, bits) * scale;
      if (clamp) value = std::isnan(value) && clamps_nan ? 0 : std::clamp(value, 0.0, 1.0);
      bits = bits_for(type, value);
    }
    set_lane(type, rows, lane, (subnormals(type) & 2) != 0 ? bits : without_subnormal(type, bits));
  }
}

}  // namespace hipsim
