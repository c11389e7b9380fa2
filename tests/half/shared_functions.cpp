#include "common/harness.h"
#include "tests/half/shared_tables.h"

// Functions whose names are the same for half and bfloat16. A row has the name for a single value,
// and then the name for a pair.
namespace hipcts::narrow {
namespace {

using namespace reference;

struct Function {
  RowName single;
  RowName pair;
  Arity arity;
  std::string does;
  Definition definition;
};

Rows rows_of(const Shape& type, const std::vector<Function>& table) {
  Rows rows;
  for (const Function& row : table) {
    const bool is_pair = type.lanes == 2;
    rows.push_back(same_type_row(is_pair ? row.pair : row.single, type, row.arity,
                                 row.does + (is_pair ? ", in each lane" : ""), {row.definition}));
  }
  return rows;
}

// The limits are OpenCL C's for half, which are no tighter than CUDA's. Neither HIP nor OpenCL has
// any for bfloat16, which gets the same.
constexpr double kCorrectlyRounded = 0;
constexpr double kOneUlp = 1;
constexpr double kTwoUlp = 2;

struct MathFunction {
  RowName single;
  RowName pair;
  Number (*exact)(Number);
  double ulps;
};

Rows math_rows_of(const Shape& type, const std::vector<MathFunction>& table) {
  Rows rows;
  for (const MathFunction& row : table) {
    rows.push_back(
        same_type_row(type.lanes == 2 ? row.pair : row.single, type, Arity::unary,
                      row.ulps == 0 ? "gives the true value, correctly rounded"
                                    : fmt::format("is within {:g} ULP of the true value", row.ulps),
                      {.definition = [exact = row.exact](const Operands& x) { return exact(x[0]); },
                       .ulps = row.ulps}));
  }
  return rows;
}

// An ordered comparison with NaN is false, even "not equal". An unordered one is true.
enum class Order { ordered, unordered };

struct Comparison {
  RowName single;      // gives a bool
  RowName pair;        // gives 1.0 or 0.0 in each lane
  RowName both_lanes;  // gives a bool
  std::string expression;
  Relation relation;
  Order order;
};

std::vector<Comparison> comparisons() {
  return {
      {"__heq", "__heq2", "__hbeq2", "x == y", std::equal_to<>(), Order::ordered},
      {"__hne", "__hne2", "__hbne2", "x != y", std::not_equal_to<>(), Order::ordered},
      {"__hlt", "__hlt2", "__hblt2", "x < y", std::less<>(), Order::ordered},
      {"__hle", "__hle2", "__hble2", "x <= y", std::less_equal<>(), Order::ordered},
      {"__hgt", "__hgt2", "__hbgt2", "x > y", std::greater<>(), Order::ordered},
      {"__hge", "__hge2", "__hbge2", "x >= y", std::greater_equal<>(), Order::ordered},
      {"__hequ", "__hequ2", "__hbequ2", "x == y", std::equal_to<>(), Order::unordered},
      {"__hneu", "__hneu2", "__hbneu2", "x != y", std::not_equal_to<>(), Order::unordered},
      {"__hltu", "__hltu2", "__hbltu2", "x < y", std::less<>(), Order::unordered},
      {"__hleu", "__hleu2", "__hbleu2", "x <= y", std::less_equal<>(), Order::unordered},
      {"__hgtu", "__hgtu2", "__hbgtu2", "x > y", std::greater<>(), Order::unordered},
      {"__hgeu", "__hgeu2", "__hbgeu2", "x >= y", std::greater_equal<>(), Order::unordered},
  };
}

NumericRow comparison_row(const RowName& function, const Shape& result, const Shape& argument,
                          const Comparison& row) {
  const bool if_nan = row.order == Order::unordered;
  const auto holds = [if_nan, relation = row.relation](Number x, Number y) {
    return std::isunordered(x, y) ? if_nan : relation(x, y);
  };
  const char* lanes = result.lanes == 2     ? " in each lane"
                      : argument.lanes == 2 ? " in both lanes"
                                            : "";
  return {function,
          result,
          {argument, argument},
          fmt::format("tells whether {}{}, and NaN makes that {}", row.expression, lanes, if_nan),
          {in_all_lanes(holds)}};
}

}  // namespace

Rows arithmetic_rows(const Shape& type) {
  const std::vector<Function> table{
      {"__hadd", "__hadd2", Arity::binary, "gives x + y, rounded to nearest even", sum},
      {"__hsub", "__hsub2", Arity::binary, "gives x - y, rounded to nearest even", difference},
      {"__hmul", "__hmul2", Arity::binary, "gives x * y, rounded to nearest even", product},
      {"__hfma", "__hfma2", Arity::ternary, "gives x * y + z, rounded once to nearest even", fused},
      {"__hdiv", "__h2div", Arity::binary, "gives x / y, rounded to nearest even", quotient},
      {"__hneg", "__hneg2", Arity::unary, "gives -x", negation},
      {"__habs", "__habs2", Arity::unary, "gives |x|",
       [](const Operands& x) { return std::abs(x[0]); }},
  };
  return rows_of(type, table);
}

Rows unfused_rows(const Shape& type) {
  const std::vector<Function> table{
      {"__hadd_rn", "__hadd2_rn", Arity::binary, "gives x + y, rounded to nearest even", sum},
      {"__hsub_rn", "__hsub2_rn", Arity::binary, "gives x - y, rounded to nearest even",
       difference},
      {"__hmul_rn", "__hmul2_rn", Arity::binary, "gives x * y, rounded to nearest even", product},
  };
  Rows rows = rows_of(type, table);

  // Neither format holds all of these products.
  const Shape factor = type.within(45, 52);
  const Shape term = type.within(-108, -101);
  for (const Function& row : table) {
    const RowName& function = type.lanes == 2 ? row.pair : row.single;
    const int sign = row.single == "__hsub_rn" ? -1 : 1;
    rows.push_back(expression_row(
        function, function.substr(2) + "IsNotFused",
        fmt::format("{}({}) in x * y {} z", function.c_str(), type.name(), sign < 0 ? '-' : '+'),
        type, {factor, factor, term}, "is not fused, so the product is rounded first",
        {[format = type.format, sign](const Operands& x) {
          return rounded(format, x[0] * x[1]) + sign * x[2];
        }}));
  }
  return rows;
}

Rows min_max_rows(const Shape& type) {
  const std::vector<Function> table{
      {"__hmax", "__hmax2", Arity::binary,
       "gives the greater value, ignoring a NaN, with +0 above -0",
       [](const Operands& x) { return greater_of(x[0], x[1]); }},
      {"__hmin", "__hmin2", Arity::binary,
       "gives the lesser value, ignoring a NaN, with -0 below +0",
       [](const Operands& x) { return lesser_of(x[0], x[1]); }},
  };
  return rows_of(type, table);
}

Rows math_rows(const Shape& type) {
  const std::vector<MathFunction> table{
      {"hceil", "h2ceil", ceill, kCorrectlyRounded},
      {"hfloor", "h2floor", floorl, kCorrectlyRounded},
      {"hrint", "h2rint", rintl, kCorrectlyRounded},
      {"htrunc", "h2trunc", truncl, kCorrectlyRounded},
      {"hsqrt", "h2sqrt", sqrtl, kCorrectlyRounded},
      {"hrsqrt", "h2rsqrt", [](Number x) { return 1 / std::sqrt(x); }, kOneUlp},
      {"hsin", "h2sin", sinl, kTwoUlp},
      {"hcos", "h2cos", cosl, kTwoUlp},
      {"hexp", "h2exp", expl, kTwoUlp},
      {"hexp2", "h2exp2", exp2l, kTwoUlp},
      {"hexp10", "h2exp10", exp10l, kTwoUlp},
      {"hlog", "h2log", logl, kTwoUlp},
      {"hlog2", "h2log2", log2l, kTwoUlp},
      {"hlog10", "h2log10", log10l, kTwoUlp},
  };
  return math_rows_of(type, table);
}

// Apart from the rest, since not every release can link it for half.
Rows reciprocal_rows(const Shape& type) {
  return math_rows_of(type, {{"hrcp", "h2rcp", [](Number x) { return 1 / x; }, kCorrectlyRounded}});
}

Rows comparison_rows(const Format& format) {
  const Shape pair(format, 2);
  const Definition is_nan = [](const Operands& x) { return std::isnan(x[0]); };
  // CUDA gives -1 for minus infinity, and HIP's declarations `true`.
  const Definition is_infinite = [](const Operands& x) {
    return x[0] == -kInfinite ? Exact::either(-1, 1) : Exact(x[0] == kInfinite);
  };
  Rows rows{
      {"__hisnan", kBool, {format}, "is true for NaN alone", {is_nan}},
      {"__hisnan2", pair, {pair}, "gives 1 in a lane that is NaN, and otherwise 0", {is_nan}},
      {"__hisinf", kInt32, {format}, "gives 1 for +inf, 1 or -1 for -inf, else 0", {is_infinite}},
  };
  for (const Comparison& row : comparisons()) {
    rows.push_back(comparison_row(row.single, kBool, format, row));
    if (row.order == Order::ordered) rows.push_back(comparison_row(row.pair, pair, pair, row));
    rows.push_back(comparison_row(row.both_lanes, kBool, pair, row));
  }
  return rows;
}

Rows unordered_pair_rows(const Format& format) {
  const Shape pair(format, 2);
  Rows rows;
  for (const Comparison& row : comparisons()) {
    if (row.order == Order::unordered) rows.push_back(comparison_row(row.pair, pair, pair, row));
  }
  return rows;
}

}  // namespace hipcts::narrow
