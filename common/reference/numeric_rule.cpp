#include "common/reference/numeric_rule.h"

#include <algorithm>
#include <cmath>

#include "common/reference/accuracy.h"

namespace hipcts::reference {
namespace {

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
  const bool may_err = rule.ulps > 0 && std::isnormal(operands[0]) && std::isnormal(exact.value);
  if (may_err) verdict.ulps = ulp_error(format, got, exact.value);
  verdict.allowed = is_accurate(format, got, exact.value, *want, {may_err ? rule.ulps : 0}) ||
                    (exact.other && is_identical(got, *exact.other));
  return verdict;
}

}  // namespace hipcts::reference
