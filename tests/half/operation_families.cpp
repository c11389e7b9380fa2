#include "common/harness.h"
#include "common/reference/narrow_float.h"
#include "tests/half/families.h"

namespace hipcts::narrow {
namespace {

using namespace reference;

Exact sum(const Operands& x) { return x[0] + x[1]; }
Exact difference(const Operands& x) { return x[0] - x[1]; }
Exact product(const Operands& x) { return x[0] * x[1]; }
Exact quotient(const Operands& x) { return x[0] / x[1]; }
Exact fused(const Operands& x) { return multiply_add(x[0], x[1], x[2]); }
Exact negation(const Operands& x) { return -x[0]; }

std::string two_if_pair(const Shape& type) { return type.lanes == 2 ? "2" : ""; }

struct Relation {
  std::string_view letters;
  std::string_view symbol;
  std::string_view title;
  bool if_less;
  bool if_equal;
  bool if_greater;

  // An ordered comparison with NaN is false, even "not equal". An unordered one is true.
  bool holds(Number x, Number y, bool unordered) const {
    if (std::isunordered(x, y)) return unordered;
    return x < y ? if_less : x == y ? if_equal : if_greater;
  }

  // How many lanes it holds in, where `x` has all lanes of one argument and then of the other.
  int count(const Operands& x, bool unordered) const {
    const int lanes = x.count / 2;
    int total = 0;
    for (int i = 0; i < lanes; ++i) total += holds(x[i], x[lanes + i], unordered);
    return total;
  }

  Definition in_all_lanes(bool unordered) const {
    return [*this, unordered](const Operands& x) { return count(x, unordered) == x.count / 2; };
  }
};

constexpr std::array<Relation, 6> kRelations{{{"eq", "==", "Equal", false, true, false},
                                              {"ne", "!=", "NotEqual", true, false, true},
                                              {"lt", "<", "Less", true, false, false},
                                              {"le", "<=", "LessOrEqual", true, true, false},
                                              {"gt", ">", "Greater", false, false, true},
                                              {"ge", ">=", "GreaterOrEqual", false, true, true}}};

// != is unordered, as in C++. Of pairs, CUDA's asks whether both lanes differ, while C++'s habit
// makes it the opposite of ==; HIP says neither.
Definition operator_definition(const Relation& relation) {
  if (relation.symbol != "!=") return relation.in_all_lanes(false);
  return [&relation](const Operands& x) {
    const int differing = relation.count(x, true);
    return Exact::either(differing > 0, differing == x.count / 2);
  };
}

struct MathFunction {
  std::string_view name;
  Number (*exact)(Number);
  double ulps;
};

// The limits are OpenCL C's for half, which are no tighter than CUDA's. Neither HIP nor OpenCL has
// any for bfloat16, which gets the same.
constexpr std::array<MathFunction, 14> kMathFunctions{{
    {"ceil", ceill, 0},
    {"floor", floorl, 0},
    {"rint", rintl, 0},
    {"trunc", truncl, 0},
    {"sqrt", sqrtl, 0},
    {"rsqrt", [](Number x) { return 1 / std::sqrt(x); }, 1},
    {"sin", sinl, 2},
    {"cos", cosl, 2},
    {"exp", expl, 2},
    {"exp2", exp2l, 2},
    {"exp10", exp10l, 2},
    {"log", logl, 2},
    {"log2", log2l, 2},
    {"log10", log10l, 2},
}};

NumericRow math_row(const Shape& type, const MathFunction& function) {
  return closed_row(
      fmt::format("h{}{}", two_if_pair(type), function.name), type, 1,
      {.definition = [exact = function.exact](const Operands& x) { return exact(x[0]); },
       .ulps = function.ulps});
}

}  // namespace

Rows sum_and_product_rows(const Shape& type, bool saturating) {
  const std::string suffix = two_if_pair(type) + (saturating ? "_sat" : "");
  const auto row = [&](const char* stem, int count, Exact (*exact)(const Operands&)) {
    if (!saturating) return closed_row(stem + suffix, type, count, {exact});
    // No document says whether -0 is inside [0, 1] or below it.
    return closed_row(stem + suffix, type, count,
                      {[exact, format = type.format](const Operands& x) {
                        const Number rounded = *round_to(format, exact(x).value, {});
                        return rounded == 0 ? Exact::either(0, rounded) : saturated(rounded);
                      }});
  };
  return {row("__hadd", 2, sum), row("__hsub", 2, difference), row("__hmul", 2, product),
          row("__hfma", 3, fused)};
}

Rows arithmetic_rows(const Shape& type) {
  const std::string two = two_if_pair(type);
  Rows rows = sum_and_product_rows(type, false);
  rows.push_back(closed_row("__h" + two + "div", type, 2, {quotient}));
  rows.push_back(closed_row("__hneg" + two, type, 1, {negation}));
  rows.push_back(
      closed_row("__habs" + two, type, 1, {[](const Operands& x) { return std::abs(x[0]); }}));
  return rows;
}

Rows min_max_rows(const Shape& type, const std::string& suffix) {
  const auto row = [&](const char* stem, decltype(&greater_of) choose) {
    return closed_row(
        stem + suffix, type, 2, {[choose, passes_nan = suffix == "_nan"](const Operands& x) {
          return passes_nan && std::isunordered(x[0], x[1]) ? kNotANumber : choose(x[0], x[1]);
        }});
  };
  return {row("__hmax", greater_of), row("__hmin", lesser_of)};
}

Rows relation_rows(const Shape& type, bool unordered) {
  Rows rows;
  for (const Relation& relation : kRelations) {
    rows.push_back(
        {fmt::format("__h{}{}{}", relation.letters, unordered ? "u" : "", two_if_pair(type)),
         type.lanes == 1 ? kBool : type,
         {type, type},
         {relation.in_all_lanes(unordered)}});
  }
  return rows;
}

Rows comparison_rows(const Format& format) {
  const Shape pair(format, 2);
  const Definition is_nan = [](const Operands& x) { return std::isnan(x[0]); };
  // CUDA gives -1 for minus infinity, and HIP's declarations `true`.
  const Definition is_infinite = [](const Operands& x) {
    return x[0] == -kInfinite ? Exact::either(-1, 1) : Exact(x[0] == kInfinite);
  };
  Rows rows{{"__hisnan", kBool, {format}, {is_nan}},
            {"__hisnan2", pair, {pair}, {is_nan}},
            {"__hisinf", kInt32, {format}, {is_infinite}}};
  for (const Rows& more :
       {relation_rows(format, false), relation_rows(format, true), relation_rows(pair, false)}) {
    rows.insert(rows.end(), more.begin(), more.end());
  }
  for (const Relation& relation : kRelations) {
    for (const bool unordered : {false, true}) {
      rows.push_back({fmt::format("__hb{}{}2", relation.letters, unordered ? "u" : ""),
                      kBool,
                      {pair, pair},
                      {relation.in_all_lanes(unordered)}});
    }
  }
  return rows;
}

Rows math_rows(const Shape& type) {
  Rows rows;
  for (const MathFunction& function : kMathFunctions) rows.push_back(math_row(type, function));
  return rows;
}

NumericRow reciprocal_row(const Shape& type) {
  return math_row(type, {"rcp", [](Number x) { return 1 / x; }, 0});
}

Rows operator_rows(const Shape& type) {
  const std::string name = type.name();
  Rows rows;
  const auto add = [&](std::string_view title, std::string kernel, const Shape& result, int count,
                       Definition definition) {
    rows.push_back(expression_row(name, std::string(title), std::move(kernel), result,
                                  std::vector(count, type), {std::move(definition)}));
  };
  const auto infix = [&](std::string_view symbol) {
    return fmt::format("{0} {1} {0}", name, symbol);
  };
  // The lanes that an operator returns, and then those that it leaves in its operand.
  const Shape effect(type.format, 2 * type.lanes);

  add("Plus", "+" + name, type, 1, unchanged);
  add("Negate", "-" + name, type, 1, negation);
  for (const auto& [title, symbol, exact] : {std::tuple{"Add", "+", &sum},
                                             {"Subtract", "-", &difference},
                                             {"Multiply", "*", &product},
                                             {"Divide", "/", &quotient}}) {
    add(title, infix(symbol), type, 2, exact);
    add(fmt::format("{}AndAssign", title), infix(fmt::format("{}=", symbol)), effect, 2, exact);
  }
  for (const Relation& relation : kRelations) {
    add(relation.title, infix(relation.symbol), kBool, 2, operator_definition(relation));
  }
  for (const int step : {1, -1}) {
    const std::string title = step > 0 ? "Increment" : "Decrement";
    const std::string symbol = step > 0 ? "++" : "--";
    add("Pre" + title, symbol + name, effect, 1, [step](const Operands& x) { return x[0] + step; });
    add("Post" + title, name + symbol, effect, 1, [step, lanes = type.lanes](const Operands& x) {
      return x.lane < lanes ? x[0] : x[0] + step;
    });
  }
  return rows;
}

}  // namespace hipcts::narrow
