#pragma once

#include <cmath>
#include <type_traits>

#include "sim/isa/semantics/operation.h"

namespace hipsim {

// A binary16 operand or result. It is held as a double, in which sums and products of halves are
// exact, and is rounded once, when it is written to a register.
struct Half {
  Half(double exact) : value(exact) {}
  operator double() const { return value; }
  double value;
};

// Keeps the payload of a NaN, and whether it signals.
double from_half(u16 bits);
// Rounds in the host's current rounding mode.
u16 to_half(double value);
u16 to_half_toward_zero(double value);

inline float from_bfloat16(u32 bits) { return std::bit_cast<float>(bits << 16); }
u16 to_bfloat16(float value);

// The host type that holds a T, and the integer of the same size.
template <class T>
using Native = std::conditional_t<std::is_same_v<T, float>, float, double>;
template <class T>
using NativeBits = std::conditional_t<std::is_same_v<T, float>, u32, u64>;

template <class T>
HIPSIM_INLINE NativeBits<T> bits_of(T value) {
  return std::bit_cast<NativeBits<T>>(value);
}

// `value` as an operand of that type holds it.
inline u64 bits_for(Type type, double value) {
  if (type == Type::float16) return to_half(value);
  return width_of(type) == 64 ? bits_of(value) : bits_of(static_cast<float>(value));
}

template <class T>
inline constexpr NativeBits<T> kQuietBit = u64{1} << (std::is_same_v<T, float> ? 22 : 51);

template <class T>
HIPSIM_INLINE T quieted(T nan) {
  return std::bit_cast<Native<T>>(bits_of(nan) | kQuietBit<T>);
}

template <class T>
HIPSIM_INLINE bool is_signaling(T value) {
  const bool is_nan = std::isnan(+value);
  const bool is_quiet = (bits_of(value) & kQuietBit<T>) != 0;
  return is_nan & !is_quiet;  // without a branch, so that lane loops vectorise
}

HIPSIM_INLINE float flushed(float value) {
  return std::fabs(value) < 0x1p-126F ? std::copysign(0.0F, value) : value;
}

// What v_min and v_max share in IEEE mode: a signaling NaN wins, a quiet NaN loses.
template <class T>
HIPSIM_INLINE T with_nan_rules(T a, T b, T ordered) {
  T result = std::isnan(+b) ? a : ordered;
  result = std::isnan(+a) ? b : result;
  result = is_signaling(b) ? quieted(b) : result;
  return is_signaling(a) ? quieted(a) : result;
}

// Combining the bits of equal values puts -0 below +0.
template <class T>
HIPSIM_INLINE T float_min(T a, T b) {
  const T tie = std::bit_cast<Native<T>>(bits_of(a) | bits_of(b));
  return with_nan_rules<T>(a, b, a == b ? tie : (a < b ? a : b));
}

template <class T>
HIPSIM_INLINE T float_max(T a, T b) {
  const T tie = std::bit_cast<Native<T>>(bits_of(a) & bits_of(b));
  return with_nan_rules<T>(a, b, a == b ? tie : (a > b ? a : b));
}

}  // namespace hipsim
