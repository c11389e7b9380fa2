#pragma once

// Bit operations that both the scalar and the vector unit have.

#include <type_traits>

#include "sim/isa/types.h"

namespace hipsim {

template <class T>
inline constexpr u32 kShiftMask = sizeof(T) * 8 - 1;

template <class T>
T reverse_bits(T value) {
  u64 bits = __builtin_bswap64(value);
  bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | ((bits >> 4) & 0x0f0f0f0f0f0f0f0f);
  bits = (bits & 0x3333333333333333) << 2 | ((bits >> 2) & 0x3333333333333333);
  bits = (bits & 0x5555555555555555) << 1 | ((bits >> 1) & 0x5555555555555555);
  return bits >> (63 - kShiftMask<T>);
}

// The three searches give -1 when they find nothing.
template <class T>
i32 first_one_from_low(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

template <class T>
i32 first_one_from_high(T value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <class T>
i32 first_unlike_sign(T value) {
  return first_one_from_high<std::make_unsigned_t<T>>(value < 0 ? ~value : value);
}

template <class T>
T bit_mask(u32 width, u32 offset) {
  return ((T{1} << (width & kShiftMask<T>)) - 1) << (offset & kShiftMask<T>);
}

// Extends the sign of the field if T is signed.
template <class T>
T extract_bits(T value, u32 offset, u32 width) {
  const T shifted = value >> (offset & kShiftMask<T>);
  const u32 unused = width > kShiftMask<T> ? 0 : -width & kShiftMask<T>;
  const T extracted = static_cast<T>(shifted << unused) >> unused;
  return width == 0 ? 0 : extracted;
}

template <class T>
T multiply_high(T a, T b) {
  using Product = std::conditional_t<std::is_signed_v<T>, i64, u64>;
  return (Product{a} * b) >> 32;
}

// v_prng_b32's shift register, which also serves the conversions that round at random.
inline u32 next_random(u32 state) { return state << 1 ^ (state >> 31) * 197; }

}  // namespace hipsim
