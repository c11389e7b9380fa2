#pragma once

#include <array>
#include <string_view>

#include "common/reference/number_format.h"

// The true values of the math functions.
namespace hipcts::reference {

struct MathInput {
  std::array<double, 4> arguments{};  // integers too
  Format type = kDouble;
  Rounding mode = Rounding::nearest_even;

  double x() const { return arguments[0]; }
  double y() const { return arguments[1]; }
  double z() const { return arguments[2]; }
};

struct MathFunction {
  // Null if the estimate is exact.
  long double (*formula)(const MathInput&) = nullptr;
  // For a function of one argument: a quick value in double, for arguments that a float holds.
  double (*estimate)(double) = nullptr;
  // The formula takes some hundred microseconds.
  bool is_costly = false;

  // The value to 64 bits. Where IEEE 754 asks for correct rounding, an inexact value has its last
  // bit set, so that rounding it again gives what rounding the true value would.
  long double exact(const MathInput& input) const {
    return formula != nullptr ? formula(input) : estimate(input.x());
  }
};

// By the name of the function for double, such as "sin"; or "add", "frexp_exponent" and the like.
// Throws std::out_of_range for any other name.
const MathFunction& math_function(std::string_view name);

}  // namespace hipcts::reference
