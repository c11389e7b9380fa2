#include "common/reference/numeric_rule.h"

#include <algorithm>
#include <cmath>

namespace hipcts::reference {
namespace {

bool identical(Number got, Number want) {
  return std::isnan(want) ? std::isnan(got)
                          : got == want && std::signbit(got) == std::signbit(want);
}

Case classify(const Format& format, const Operands& operands, Number exact, Number want) {
  const Number* first = operands.values.data();
  const Number* last = first + operands.count;
  if (std::any_of(first, last, [](Number x) { return std::isnan(x); })) return Case::nan_input;
  if (std::any_of(first, last, [](Number x) { return std::isinf(x); })) return Case::infinite_input;
  if (exact == 0 && !format.is_integer()) return Case::zero;
  if (exact == want || std::isnan(exact)) return Case::plain;
  if (exact < lowest(format) || exact > largest(format)) return Case::huge;
  return !format.is_integer() && std::abs(exact) < smallest_normal(format) ? Case::tiny
                                                                           : Case::rounded;
}

// Infinity counts as the step after the largest value.
double error_in_ulps(const Format& format, Number got, Number exact) {
  const Number most = largest(format);
  const Number end = most + spacing(format, most);
  return std::abs(std::clamp(got, -end, end) - std::clamp(exact, -end, end)) /
         spacing(format, std::clamp(exact, -most, most));
}

}  // namespace

Exact Exact::either(Number value, Number other) {
  Exact exact(value);
  exact.other = other;
  return exact;
}

Exact Exact::undefined() {
  Exact exact(0);
  exact.defined = false;
  return exact;
}

std::optional<Verdict> judge(const Rule& rule, const Format& format, const Operands& operands,
                             Number got) {
  const Exact exact = rule.definition(operands);
  if (!exact.defined) return std::nullopt;
  const Number bounded =
      rule.saturates ? std::clamp(exact.value, lowest(format), largest(format)) : exact.value;
  const std::optional<Number> want = round_to(format, bounded, rule.rounding);
  if (!want) return std::nullopt;

  Verdict verdict{classify(format, operands, exact.value, *want), false, *want, exact.other, {}};
  if (rule.ulps > 0 && std::isnormal(operands[0]) && std::isnormal(exact.value)) {
    verdict.ulps = error_in_ulps(format, got, exact.value);
    verdict.allowed = *verdict.ulps <= rule.ulps;
  } else {
    verdict.allowed = identical(got, *want) || (exact.other && identical(got, *exact.other));
  }
  return verdict;
}

}  // namespace hipcts::reference
