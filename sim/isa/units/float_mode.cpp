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

HIPSIM_VECTORISED void flush_rows(Type type, u32* rows) {
  const u32 sign = type == Type::float16 ? 0x8000 : 0x80000000;
  const u32 exponent = type == Type::float16   ? 0x7c00
                       : type == Type::float32 ? 0x7f800000
                                               : 0x7ff00000;
  if (type == Type::float64) {
    for (std::size_t i = 0; i < kRow; ++i) rows[i] = (rows[i + kRow] & exponent) == 0 ? 0 : rows[i];
    rows += kRow;
  }
  for (std::size_t i = 0; i < kRow; ++i) rows[i] &= (rows[i] & exponent) == 0 ? sign : ~0U;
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

void FloatMode::admit(Type type, u32* rows) const {
  if (!is_float(type) || (subnormals(type) & 1) != 0 || operation_.name.starts_with("class_")) {
    return;
  }
  flush_rows(type, rows);
}

void FloatMode::finish(u32* rows, u64 lanes, float scale, bool clamp) const {
  const Type type = operation_.result;
  if (!is_float(type)) return;
  const bool clamps_nan = field(mode_, 8, 1) != 0;
  for (const unsigned lane : Lanes(scale != 1 || clamp ? lanes : 0)) {
    double value = value_of(type, bits_in_lane(type, rows, lane)) * scale;
    if (clamp) value = std::isnan(value) && clamps_nan ? 0 : std::clamp(value, 0.0, 1.0);
    set_lane(type, rows, lane, bits_for(type, value));
  }
  if ((subnormals(type) & 2) == 0) flush_rows(type, rows);
}

}  // namespace hipsim
