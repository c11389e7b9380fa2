#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <type_traits>

#include "common/reference/number_format.h"

// What a function of numbers may return: its exact result, and how that is fitted to its type.
namespace hipcts::reference {

// The arguments from which one lane of a result is made.
struct Operands {
  std::array<Number, 10> values;
  int count = 0;
  int lane = 0;

  Number operator[](int index) const { return values[index]; }
};

// A result before rounding.
struct Exact {
  template <typename Arithmetic>
    requires std::is_arithmetic_v<Arithmetic>
  Exact(Arithmetic value) : value(value) {}

  // For where documents disagree. `other` is not rounded.
  static Exact either(Number value, Number other);
  static Exact undefined();

  Number value;
  std::optional<Number> other;
  bool defined = true;
};

using Definition = std::function<Exact(const Operands&)>;

inline Exact unchanged(const Operands& x) { return x[0]; }

struct Rule {
  Definition definition = unchanged;
  Rounding rounding = Rounding::nearest_even;
  // A result past the format's finite range becomes its limit. Otherwise it overflows as IEEE 754
  // says, and is undefined for an integer.
  bool saturates = false;
  // The error allowed, where 0 means correctly rounded. Special cases are always exact.
  double ulps = 0;
};

// Each kind of case is reported apart, so that a defect in one does not hide a defect in another.
enum class Case { plain, nan_input, infinite_input, huge, tiny, rounded, zero };
inline constexpr std::array<std::string_view, 7> kCaseNames{
    "",     "NaN inputs", "infinite inputs", "huge results", "tiny results", "rounded results",
    "zeros"};

struct Verdict {
  Case kind = Case::plain;
  bool allowed = false;
  Number want = 0;
  std::optional<Number> other;
  std::optional<double> ulps;  // the error, unless the result had to be exact
};

// Empty where the result is undefined.
std::optional<Verdict> judge(const Rule& rule, const Format& format, const Operands& operands,
                             Number got);

}  // namespace hipcts::reference
