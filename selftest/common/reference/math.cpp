#include <cfloat>
#include <numbers>

#include "common/harness.h"
#include "common/reference/math_tally.h"

namespace hipcts::reference {
namespace {

long double exact(const char* name, std::array<double, 4> arguments,
                  Rounding mode = Rounding::nearest_even) {
  return math_function(name).exact({arguments, kDouble, mode});
}

TEST(Ulp, IsTheGapInTheBinade) {
  EXPECT_EQ(ulp_at(kFloat, 1), 0x1p-23);
  EXPECT_EQ(ulp_at(kFloat, -0.99), 0x1p-24);
  EXPECT_EQ(ulp_at(kFloat, 0), FLT_TRUE_MIN);
  EXPECT_EQ(ulp_at(kDouble, 1e-310), DBL_TRUE_MIN);
  EXPECT_EQ(ulp_at(kFloat, 1e300), 0x1p104);
}

TEST(Ulp, ErrorsAreFractional) {
  EXPECT_EQ(ulp_error(kFloat, 1, 1 + 0x1p-25L), 0.25);
  EXPECT_EQ(ulp_error(kDouble, 1 + 0x3p-52, 1 + 0x1p-54L), 2.75);
  EXPECT_EQ(ulp_error(kFloat, 0, 0x3p-150L), 1.5);
}

TEST(Ulp, ErrorsAtTheEnds) {
  EXPECT_EQ(ulp_error(kFloat, HUGE_VAL, 1e39L), 0);
  EXPECT_EQ(ulp_error(kFloat, HUGE_VAL, FLT_MAX), 1);
  EXPECT_GT(ulp_error(kFloat, -HUGE_VAL, 1e39L), 1e6);
  EXPECT_GT(ulp_error(kFloat, FLT_MAX, 1e39L), 1e6);
  EXPECT_EQ(ulp_error(kFloat, NAN, NAN), 0);
  EXPECT_EQ(ulp_error(kFloat, NAN, 1), HUGE_VAL);
  EXPECT_EQ(ulp_error(kFloat, 1, NAN), HUGE_VAL);
}

TEST(Ulp, RoundsInEachMode) {
  using enum Rounding;
  EXPECT_EQ(rounded(kFloat, 1 + 0x1p-24L), 1);
  EXPECT_EQ(rounded(kFloat, 1 + 0x3p-24L), 1 + 0x1p-22);
  EXPECT_EQ(rounded(kFloat, 1 + 0x1p-40L, up), 1 + 0x1p-23);
  EXPECT_EQ(rounded(kFloat, -1 - 0x1p-40L, down), -1 - 0x1p-23);
  EXPECT_EQ(rounded(kFloat, -1 + 0x1p-40L, toward_zero), -1 + 0x1p-24);
  EXPECT_EQ(rounded(kFloat, 1e39L, down), FLT_MAX);
  EXPECT_EQ(rounded(kDouble, 1e-400L, up), DBL_TRUE_MIN);
}

// Rounded to 64 bits in the usual way, these sums would be a tie and an exact value.
TEST(MathReference, IsNotRoundedTwice) {
  EXPECT_EQ(rounded(kDouble, exact("add", {1, 0x1p-53 + 0x1p-100})), 1 + 0x1p-52);
  EXPECT_EQ(rounded(kDouble, exact("add", {1, 0x1p-200}), Rounding::up), 1 + 0x1p-52);
  EXPECT_EQ(rounded(kDouble, exact("add", {1, -0x1p-200}), Rounding::down), 1 - 0x1p-53);
}

TEST(MathReference, CancelsToTheZeroOfTheMode) {
  EXPECT_FALSE(std::signbit(exact("subtract", {2, 2})));
  EXPECT_TRUE(std::signbit(exact("subtract", {2, 2}, Rounding::down)));
}

struct KnownValue {
  const char* name;
  std::array<double, 4> arguments;
  long double value;
};

// From mpmath, at 50 digits.
TEST(MathReference, GivesKnownValues) {
  const KnownValue rows[] = {
      {"sin", {1e22}, -0.8522008497671888017727L},
      {"atan2", {1, -2}, 2.677945044588987122248L},
      {"sinpi", {1001.1}, -0.3090169943750153595404L},
      {"cospi", {-0.4999}, 3.141592601912319696441e-4L},
      {"rcbrt", {5}, 0.5848035476425732131014L},
      {"rnorm4d", {1, 2, 3, 1e-3}, 0.267261232367380542011L},
      {"erfinv", {0.25}, 0.225312055012178104725L},
      {"erfinv", {-0.999999}, -3.458910737275498777532L},
      {"erfcinv", {1e-320}, 27.07315371985304087425L},
      {"erfcinv", {1.75}, -0.8134198475976185416903L},
      {"erfcx", {-20}, 1.044293937952828790118e+174L},
      {"erfcx", {30}, 0.01879588886141675149713L},
      {"erfcx", {1001}, 5.636256763403900020011e-4L},
      {"normcdf", {-30}, 4.906713927148187059534e-198L},
      {"normcdfinv", {0.975}, 1.959963984540053855604L},
      {"cyl_bessel_i0", {700}, 1.529593347671873736316e+302L},
      {"cyl_bessel_i1", {-0.5}, -0.2578943053908963163625L},
      {"lgamma", {-2.5}, -0.05624371649767405067259L},
      {"jn", {10, 1}, 2.630615123687453206998e-10L},
      {"yn", {3, 20}, 0.1496732627133941037144L},
  };
  for (const KnownValue& row : rows) {
    const long double error = std::abs(exact(row.name, row.arguments) / row.value - 1);
    EXPECT_LE(error, 0x1p-61L) << row.name << " of " << row.arguments[0];
  }
}

TEST(MathReference, GivesTheSpecialCasesThatAreNotMpfrs) {
  const KnownValue rows[] = {
      {"rsqrt", {-0.0}, -HUGE_VAL},
      {"rcbrt", {-HUGE_VAL}, -0.0},
      {"sinpi", {-3}, -0.0},
      {"sinpi", {3}, 0},
      {"cospi", {-1.5}, 0},
      {"cospi", {HUGE_VAL}, NAN},
      {"erfinv", {-0.0}, -0.0},
      {"erfinv", {-1}, -HUGE_VAL},
      {"erfinv", {1.5}, NAN},
      {"erfcinv", {2}, -HUGE_VAL},
      {"erfcinv", {-0.0}, HUGE_VAL},
      {"erfcx", {HUGE_VAL}, 0},
      {"erfcx", {-HUGE_VAL}, HUGE_VAL},
      {"normcdfinv", {0}, -HUGE_VAL},
      {"normcdf", {-HUGE_VAL}, 0},
      {"cyl_bessel_i1", {-0.0}, -0.0},
      {"cyl_bessel_i0", {NAN}, NAN},
      {"cyl_bessel_i1", {-HUGE_VAL}, -HUGE_VAL},
      {"j1", {-HUGE_VAL}, -0.0},
      {"norm3d", {NAN, 1, -HUGE_VAL}, HUGE_VAL},
      {"rnorm", {2, 0, 0, 5}, HUGE_VAL},
      {"modf", {-HUGE_VAL}, -0.0},
      {"remquo_quotient", {-21, 2}, -2},
      {"frexp_exponent", {0.75}, 0},
  };
  for (const KnownValue& row : rows) {
    EXPECT_TRUE(same_value<double>(exact(row.name, row.arguments), row.value))
        << row.name << " of " << row.arguments[0];
  }
}

// The estimates come from the C library or from other algorithms, so this checks both sides.
TEST(MathReference, EstimatesAreFarCloserThanAFloatsUlp) {
  std::vector<float> inputs = edge_values<float>();
  for (int step = 0; step < 159; ++step) {
    const float x = -30 + 0.379F * static_cast<float>(step);
    inputs.insert(inputs.end(), {x, x / 16});
  }
  for (const char* name :
       {"acos",    "acosh",  "asin",    "asinh",      "atan",          "atanh",
        "cbrt",    "cos",    "cosh",    "cospi",      "erf",           "erfc",
        "erfcinv", "erfcx",  "erfinv",  "exp",        "exp10",         "exp2",
        "expm1",   "j0",     "j1",      "lgamma",     "log",           "log10",
        "log1p",   "log2",   "normcdf", "normcdfinv", "rcbrt",         "reciprocal",
        "rsqrt",   "sin",    "sinh",    "sinpi",      "sqrt",          "tan",
        "tanh",    "tgamma", "y0",      "y1",         "cyl_bessel_i0", "cyl_bessel_i1"}) {
    for (const float x : inputs) {
      const double estimate = math_function(name).estimate(x);
      const long double value = exact(name, {x});
      const double want = rounded(kFloat, value);
      if (std::isinf(want) && rounded(kFloat, estimate) == want) continue;
      EXPECT_LE(ulp_error(kFloat, estimate, value), 1e-3) << name << " of " << x;
    }
  }
}

TEST(MathReference, RefusesAnUnknownName) {
  EXPECT_THROW(math_function("sine"), std::out_of_range);
}

struct Verdict {
  const char* name;
  ErrorLimit limit;
  MathInput input;
  double got;
  AccuracyTally::Kind kind;
  bool is_right;
  SpecialCases special_cases = SpecialCases::annex_f;
};

TEST(AccuracyTally, TellsRightFromWrong) {
  using enum AccuracyTally::Kind;
  constexpr ErrorLimit kExact{"", 0};
  constexpr ErrorLimit kTwo{"", 2};
  constexpr ErrorLimit kAbsolute{"", 0,
                                 [](const MathInput&, double) { return Tolerance{0.5, true}; }};
  constexpr float kRoot = std::numbers::sqrt2_v<float>;  // 0.203 ULP too low
  const Verdict rows[] = {
      {"sqrt", kExact, {{2}, kFloat}, kRoot, kNormal, true},
      {"sqrt", kExact, {{2}, kFloat}, kRoot + 0x1p-23, kNormal, false},
      {"sqrt", kExact, {{2}, kFloat, Rounding::up}, kRoot, kNormal, false},
      {"sqrt", kExact, {{2}, kFloat, Rounding::up}, kRoot + 0x1p-23, kNormal, true},
      {"sqrt", kTwo, {{2}, kFloat}, kRoot + 0x2p-23, kNormal, true},
      {"sqrt", kTwo, {{2}, kFloat}, kRoot - 0x2p-23, kNormal, false},
      {"sqrt", kTwo, {{9}, kDouble}, 3 + 0x2p-51, kNormal, true},
      {"sqrt", kTwo, {{9}, kDouble}, 3 + 0x3p-51, kNormal, false},
      {"sqrt", kTwo, {{2}, kFloat}, NAN, kNormal, false},
      {"sqrt", kAbsolute, {{2}, kFloat}, 1, kNormal, true},
      {"sqrt", kAbsolute, {{2}, kFloat}, 2, kNormal, false},
      {"sqrt", kAbsolute, {{2}, kFloat}, NAN, kNormal, false},
      {"sqrt", kTwo, {{0x1p-140}, kFloat}, 0, kSubnormal, false},
      {"exp", kTwo, {{-100}, kFloat}, 0, kSubnormal, false},
      {"exp", kTwo, {{100}, kFloat}, HUGE_VAL, kNormal, true},
      {"exp", kTwo, {{100}, kFloat}, FLT_MAX, kNormal, false},
      {"sqrt", kTwo, {{-1}, kFloat}, 0, kSpecial, false},
      {"sin", kTwo, {{-0.0}, kFloat}, 0, kSpecial, false},
      {"cos", kTwo, {{0}, kDouble}, 1 + 0x1p-52, kSpecial, false},
      {"cos", kTwo, {{0}, kDouble}, 1 + 0x1p-52, kSpecial, true, SpecialCases::extremes},
      {"log", kTwo, {{1}, kFloat}, -0.0, kSpecial, false},
      {"log", kTwo, {{1}, kFloat}, -0.0, kSpecial, true, SpecialCases::extremes},
      {"log", kAbsolute, {{1}, kFloat}, 0.25, kNormal, true, SpecialCases::none},
  };
  for (const Verdict& row : rows) {
    AccuracyTally tally({&math_function(row.name), 1, row.limit, row.special_cases});
    tally.add(row.input, row.got);
    EXPECT_EQ(tally.count(row.kind).checked, 1U) << "row " << &row - rows;
    EXPECT_EQ(tally.count(row.kind).wrong, row.is_right ? 0U : 1U) << "row " << &row - rows;
  }
}

// Consecutive floats, with right results but for one, whose bits are off by `error`.
AccuracyTally::FloatBlock block_from(float first, const MathFunction& function,
                                     std::uint32_t error) {
  AccuracyTally::FloatBlock block{};
  for (std::uint32_t i = 0; i < block.got.size(); ++i) {
    block.arguments[i] = std::bit_cast<float>(std::bit_cast<std::uint32_t>(first) + i);
    const auto right = static_cast<float>(function.exact({{block.arguments[i]}, kFloat}));
    block.got[i] =
        std::bit_cast<float>(std::bit_cast<std::uint32_t>(right) + (i == 201 ? error : 0));
  }
  return block;
}

TEST(AccuracyTally, ABlockCountsAsEachOfItsFloatsAlone) {
  const ErrorLimit growing{
      "", 1, [](const MathInput& in, double ulps) { return Tolerance{ulps + std::abs(in.x())}; }};
  const std::pair<const char*, ErrorLimit> functions[] = {{"exp", {"", 2}}, {"exp", growing},
                                                          {"log", {"", 2}}, {"sqrt", {}},
                                                          {"floor", {}},    {"isnormal", {}}};
  for (const auto& [name, limit] : functions) {
    for (const SpecialCases cases : {SpecialCases::annex_f, SpecialCases::none}) {
      const AccuracyPromise promise{&math_function(name), 1, limit, cases};
      AccuracyTally together(promise);
      AccuracyTally alone(promise);
      for (const std::uint32_t error : {0U, 1U, 3U, 1U << 31, 1U << 30}) {
        for (const float first :
             {0.0F, 0.3F, 0.99999F, 7.0F, 88.722F, 1e4F, FLT_MAX, -0.5F, -100.0F, -1e4F}) {
          const auto block = block_from(first, *promise.function, error);
          together.add_block(block, Rounding::nearest_even);
          for (std::size_t i = 0; i < block.got.size(); ++i)
            alone.add({{block.arguments[i]}, kFloat}, block.got[i]);
        }
      }
      for (const auto kind :
           {AccuracyTally::kNormal, AccuracyTally::kSubnormal, AccuracyTally::kSpecial}) {
        EXPECT_EQ(together.count(kind).checked, alone.count(kind).checked) << name;
        EXPECT_EQ(together.count(kind).wrong, alone.count(kind).wrong) << name;
      }
      EXPECT_GT(together.count(AccuracyTally::kNormal).wrong, 0U) << name;
      EXPECT_EQ(together.worst(false).error, alone.worst(false).error) << name;
    }
  }
}

TEST(AccuracyTally, SharesAddUpAndKeepTheWorst) {
  AccuracyTally tally({&math_function("sqrt"), 1, {"", 2}});
  for (const int steps : {1, 5, 0}) {
    AccuracyTally share = tally.share();
    // More than MPFR is asked to confirm.
    for (int i = 0; i < 1000; ++i) share.add({{9}, kFloat}, 3 + steps * 0x1p-22);
    tally.merge(share);
  }
  EXPECT_EQ(tally.count(AccuracyTally::kNormal).checked, 3000U);
  EXPECT_EQ(tally.count(AccuracyTally::kNormal).wrong, 1000U);
  EXPECT_EQ(tally.worst(false).error, 5);
  EXPECT_EQ(tally.worst(false).input.x(), 9);
}

}  // namespace
}  // namespace hipcts::reference
