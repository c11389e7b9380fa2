#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "common/reference/number_format.h"

// Conversions to and from the elements of OCP's Microscaling Formats specification.
namespace hipcts::reference {

// HIP gives an E8M0 scale as its exponent, without the bias.
inline constexpr int kNanScale = -128;
Number scale_factor(int scale);

// Stochastic rounding gives either neighbour of a value that lies between two.
enum class MxRounding { nearest_even, stochastic };

class AllowedValues {
 public:
  void add(Number value);
  // Zeros differ by their signs, and all NaNs are alike.
  bool contains(Number value) const;
  std::span<const Number> values() const { return {values_.data(), count_}; }

 private:
  std::array<Number, 3> values_;
  std::size_t count_ = 0;
};

// What `exact` may become in a format. Past the largest value, 4 and 6 bits saturate, and 8 bits
// may. Empty for NaN in a format without one, which the specification leaves open.
AllowedValues allowed_in(const Format& format, Number exact, MxRounding rounding);

}  // namespace hipcts::reference
