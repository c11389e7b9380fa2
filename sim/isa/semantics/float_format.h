#pragma once

#include <optional>

#include "sim/isa/types.h"
#include "sim/machine/architecture.h"

namespace hipsim {

// A binary float of up to 32 bits.
struct FloatFormat {
  enum class Specials : u8 {
    infinities_and_nans,  // as in IEEE 754
    largest_is_nan,
    negative_zero_is_nan,
    none,
  };

  constexpr unsigned bits() const { return 1 + exponent_bits + mantissa_bits; }

  u8 exponent_bits;
  u8 mantissa_bits;
  u8 bias;
  Specials specials;
};

inline constexpr FloatFormat kFloat32{8, 23, 127, FloatFormat::Specials::infinities_and_nans};
inline constexpr FloatFormat kFloat16{5, 10, 15, FloatFormat::Specials::infinities_and_nans};
inline constexpr FloatFormat kBfloat16{8, 7, 127, FloatFormat::Specials::infinities_and_nans};
// The Open Compute Project's.
inline constexpr FloatFormat kFp8{4, 3, 7, FloatFormat::Specials::largest_is_nan};
inline constexpr FloatFormat kBf8{5, 2, 15, FloatFormat::Specials::infinities_and_nans};
inline constexpr FloatFormat kFp6{2, 3, 1, FloatFormat::Specials::none};
inline constexpr FloatFormat kBf6{3, 2, 3, FloatFormat::Specials::none};
inline constexpr FloatFormat kFp4{2, 1, 1, FloatFormat::Specials::none};
// What CDNA 3 alone means by fp8 and bf8.
inline constexpr FloatFormat kFp8Fnuz{4, 3, 8, FloatFormat::Specials::negative_zero_is_nan};
inline constexpr FloatFormat kBf8Fnuz{5, 2, 16, FloatFormat::Specials::negative_zero_is_nan};
inline constexpr Generations kWithFnuz{Generation::cdna3};

// Of the lowest bits.
double widen(const FloatFormat& format, u32 bits);

struct Narrowing {
  // A fraction of the last place, to add before truncating. Without it, to nearest even.
  std::optional<u32> random;
  bool saturates = false;  // a format without infinities and NaNs always does
};

u32 narrow(const FloatFormat& format, double value, const Narrowing& how = {});

// What an E8M0 scale multiplies by.
double scale_factor(u8 exponent);

}  // namespace hipsim
