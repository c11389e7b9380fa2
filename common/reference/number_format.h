#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

// Every integer and floating-point format of device code, as data.
namespace hipcts::reference {

// Holds each value of each format exactly.
using Number = long double;
static_assert(std::numeric_limits<Number>::digits >= 64);

inline constexpr Number kInfinite = std::numeric_limits<Number>::infinity();
inline constexpr Number kNotANumber = std::numeric_limits<Number>::quiet_NaN();

struct Format {
  enum Kind {
    kSigned,
    kUnsigned,
    kIeee,
    kNoInfinity,      // OCP's E4M3: NaN is all ones, and the rest of the top exponent is finite
    kNoNegativeZero,  // FNUZ: NaN takes the place of -0, no infinity, and a bias greater by one
    kAllFinite,       // OCP's 4- and 6-bit formats: neither NaN nor infinity
  };

  std::string_view name;  // the C++ type
  Kind kind;
  int bits;
  int fraction_bits = 0;

  constexpr bool operator==(const Format&) const = default;
  constexpr bool is_integer() const { return kind == kSigned || kind == kUnsigned; }
  constexpr std::uint64_t mask() const { return ~std::uint64_t{0} >> (64 - bits); }
  // The same type seen as its bits, so that one NaN differs from another.
  constexpr Format as_bits() const { return {name, kUnsigned, bits}; }
  constexpr Format named(std::string_view other) const {
    return {other, kind, bits, fraction_bits};
  }
};

inline constexpr Format kBool{"bool", Format::kUnsigned, 8};
inline constexpr Format kInt8{"signed char", Format::kSigned, 8};
inline constexpr Format kUint8{"unsigned char", Format::kUnsigned, 8};
inline constexpr Format kInt16{"short", Format::kSigned, 16};
inline constexpr Format kUint16{"unsigned short", Format::kUnsigned, 16};
inline constexpr Format kInt32{"int", Format::kSigned, 32};
inline constexpr Format kUint32{"unsigned", Format::kUnsigned, 32};
inline constexpr Format kInt64{"long long", Format::kSigned, 64};
inline constexpr Format kUint64{"unsigned long long", Format::kUnsigned, 64};
inline constexpr Format kChar =
    (std::numeric_limits<char>::is_signed ? kInt8 : kUint8).named("char");
inline constexpr Format kLong = kInt64.named("long");
inline constexpr Format kUnsignedLong = kUint64.named("unsigned long");

inline constexpr Format kFloat{"float", Format::kIeee, 32, 23};
inline constexpr Format kDouble{"double", Format::kIeee, 64, 52};
inline constexpr Format kHalf{"__half", Format::kIeee, 16, 10};
inline constexpr Format kBfloat16{"__hip_bfloat16", Format::kIeee, 16, 7};
inline constexpr Format kE4m3{"__hip_fp8_e4m3", Format::kNoInfinity, 8, 3};
inline constexpr Format kE5m2{"__hip_fp8_e5m2", Format::kIeee, 8, 2};
inline constexpr Format kE4m3Fnuz{"__hip_fp8_e4m3_fnuz", Format::kNoNegativeZero, 8, 3};
inline constexpr Format kE5m2Fnuz{"__hip_fp8_e5m2_fnuz", Format::kNoNegativeZero, 8, 2};
inline constexpr Format kE2m3{"__hip_fp6_e2m3", Format::kAllFinite, 6, 3};
inline constexpr Format kE3m2{"__hip_fp6_e3m2", Format::kAllFinite, 6, 2};
inline constexpr Format kE2m1{"__hip_fp4_e2m1", Format::kAllFinite, 4, 1};

enum class Rounding { nearest_even, toward_zero, down, up };

// Bits above the format's are ignored, so this also wraps an integer.
Number decode(const Format& format, std::uint64_t bits);
// `value` must be a finite value of the format.
std::uint64_t encode(const Format& format, Number value);

// The finite limits.
Number largest(const Format& format);
Number lowest(const Format& format);
Number smallest_normal(const Format& format);

// The distance between the format's values around a finite `value`.
Number spacing(const Format& format, Number value);

// Empty if the format is an integer's and cannot hold the result. A format without infinity has NaN
// in its place, and one without either has its largest value.
std::optional<Number> round_to(const Format& format, Number value, Rounding rounding);

// For a floating-point format that a double holds.
inline double rounded(const Format& format, Number value,
                      Rounding rounding = Rounding::nearest_even) {
  return static_cast<double>(*round_to(format, value, rounding));
}

// The next float or double after `from`, in the direction of `toward`.
double next_toward(const Format& format, double from, double toward);

}  // namespace hipcts::reference
