#include "common/harness.h"
#include "common/reference/integer.h"
#include "common/reference/narrow_float.h"
#include "common/reference/numeric_rule.h"

namespace hipcts::reference {
namespace {

using enum Rounding;

bool same(Number got, Number want) { return same_value<double>(got, want); }

TEST(NumberFormat, DecodesWorkedExamples) {
  struct Example {
    Format format;
    std::uint64_t bits;
    Number value;
  };
  const std::vector<Example> examples{
      {kInt8, 0x180, -128},          {kUint8, 0x180, 128},          {kInt64, ~0ULL, -1},
      {kHalf, 0x3C01, 1 + 0x1p-10},  {kHalf, 0x0001, 0x1p-24},      {kHalf, 0xFBFF, -65504},
      {kHalf, 0x8000, -0.0},         {kHalf, 0xFC00, -kInfinite},   {kHalf, 0x7C01, kNotANumber},
      {kBfloat16, 0x4049, 3.140625}, {kBfloat16, 0x0001, 0x1p-133}, {kE4m3, 0x7E, 448},
      {kE4m3, 0x01, 0x1p-9},         {kE4m3, 0xFF, kNotANumber},    {kE5m2, 0x7B, 57344},
      {kE5m2, 0x7C, kInfinite},      {kE4m3Fnuz, 0x7F, 240},        {kE4m3Fnuz, 0x80, kNotANumber},
      {kE5m2Fnuz, 0xFF, -57344},     {kE5m2Fnuz, 0x01, 0x1p-17}};
  for (const auto& [format, bits, value] : examples) {
    EXPECT_TRUE(same(decode(format, bits), value)) << format.name << " " << bits;
  }
}

TEST(NumberFormat, EncodesWhatItDecodes) {
  for (const Format& format : {kInt16, kHalf, kBfloat16, kE4m3, kE5m2, kE4m3Fnuz, kE5m2Fnuz}) {
    for (std::uint64_t bits = 0; bits <= format.mask(); ++bits) {
      const Number value = decode(format, bits);
      if (!std::isfinite(value)) continue;
      ASSERT_EQ(encode(format, value), bits) << format.name;
    }
  }
}

TEST(NumberFormat, AgreesWithTheHostOnFloatAndDouble) {
  for (const double value : edge_values<double>()) {
    EXPECT_TRUE(same(decode(kDouble, std::bit_cast<std::uint64_t>(value)), value)) << value;
    EXPECT_TRUE(same(*round_to(kFloat, value, nearest_even), static_cast<float>(value))) << value;
  }
}

TEST(NumberFormat, RoundsWorkedExamples) {
  struct Example {
    Format format;
    Number value;
    std::array<Number, 4> nearest_zero_down_up;
  };
  const std::vector<Example> examples{
      {kInt32, -2.5, {-2, -2, -3, -2}},
      {kInt32, -0.25, {0, 0, -1, 0}},
      {kFloat, 16777217, {16777216, 16777216, 16777216, 16777218}},
      {kFloat, -16777219, {-16777220, -16777218, -16777220, -16777218}},
      {kHalf, 65519, {65504, 65504, 65504, kInfinite}},
      {kHalf, -65520, {-kInfinite, -65504, -kInfinite, -65504}},
      {kHalf, kInfinite, {kInfinite, kInfinite, kInfinite, kInfinite}},
      {kHalf, -0x1p-25, {-0.0, -0.0, -0x1p-24, -0.0}},
      {kE4m3, 464, {448, 448, 448, kNotANumber}},
      {kE4m3, 465, {kNotANumber, 448, 448, kNotANumber}},
      {kE4m3Fnuz, -0x1p-11, {0, 0, -0x1p-10, 0}}};
  for (const auto& [format, value, wanted] : examples) {
    for (const Rounding rounding : {nearest_even, toward_zero, down, up}) {
      const int mode = static_cast<int>(rounding);
      EXPECT_TRUE(same(*round_to(format, value, rounding), wanted[mode])) << value << " " << mode;
    }
  }
}

TEST(NumberFormat, HasNoIntegerForWhatIsOutOfRange) {
  EXPECT_EQ(round_to(kUint8, 255.5, toward_zero), 255);
  EXPECT_FALSE(round_to(kUint8, 255.5, nearest_even));
  EXPECT_FALSE(round_to(kUint8, -0.5, down));
  EXPECT_FALSE(round_to(kInt64, 0x1p63, down));
  EXPECT_FALSE(round_to(kInt32, kNotANumber, down));
}

std::optional<Verdict> judged(const Rule& rule, const Format& format, Number input, Number got) {
  return judge(rule, format, {{input}, 1}, got);
}

TEST(NumericRule, AllowsOnlyTheRoundedValue) {
  EXPECT_TRUE(judged({}, kHalf, 2049, 2048)->allowed);
  EXPECT_FALSE(judged({}, kHalf, 2049, 2050)->allowed);
  EXPECT_FALSE(judged({}, kHalf, -0.0, 0)->allowed);
  EXPECT_FALSE(judged({}, kHalf, 1, kNotANumber)->allowed);
  EXPECT_FALSE(judged({}, kHalf, kNotANumber, 1)->allowed);
  EXPECT_FALSE(judged({}, kInt8, 200, 127));
  EXPECT_TRUE(judged({.saturates = true}, kInt8, 200, 127)->allowed);
}

TEST(NumericRule, MeasuresErrorInUlps) {
  const Rule rule{.ulps = 1};
  EXPECT_EQ(judged(rule, kHalf, 2049, 2052)->ulps, 1.5);
  EXPECT_FALSE(judged(rule, kHalf, 2049, 2052)->allowed);
  EXPECT_TRUE(judged(rule, kHalf, 2049, 2050)->allowed);
  EXPECT_EQ(judged(rule, kHalf, 65512, kInfinite)->ulps, 0.75);
  EXPECT_FALSE(judged(rule, kHalf, 1, kNotANumber)->allowed);
  EXPECT_FALSE(judged(rule, kHalf, 0, 0x1p-24)->allowed);
}

TEST(NumericRule, TellsKindsOfCaseApart) {
  for (const auto& [input, kind] : {std::pair<Number, Case>{1, Case::plain},
                                    {kNotANumber, Case::nan_input},
                                    {-kInfinite, Case::infinite_input},
                                    {70000, Case::huge},
                                    {0x1p-26, Case::tiny},
                                    {2049, Case::rounded},
                                    {0, Case::zero}}) {
    EXPECT_EQ(judged({}, kHalf, input, 0)->kind, kind) << input;
  }
}

// 1.5 * (1 + 2^-7) lies halfway between 1.5 + 2^-7 and the even 1.5 + 2^-6.
TEST(NarrowFloatReference, RoundsAMultiplyAddOnce) {
  const auto with = [](Number z) {
    return *round_to(kBfloat16, multiply_add(1.5, 1 + 0x1p-7, z), nearest_even);
  };
  EXPECT_EQ(with(0), 1.5 + 0x1p-6);
  EXPECT_EQ(with(-0x1p-133), 1.5 + 0x1p-7);
  EXPECT_EQ(with(-1.5), 1.5 * 0x1p-7);
}

TEST(NarrowFloatReference, OrdersZerosAndPassesOverNan) {
  EXPECT_TRUE(same(greater_of(-0.0, 0.0), 0.0) && same(greater_of(0.0, -0.0), 0.0));
  EXPECT_TRUE(same(lesser_of(-0.0, 0.0), -0.0) && same(lesser_of(0.0, -0.0), -0.0));
  EXPECT_EQ(greater_of(kNotANumber, -3), -3);
  EXPECT_EQ(lesser_of(3, kNotANumber), 3);
  EXPECT_TRUE(same(saturated(kNotANumber), 0.0));
  EXPECT_EQ(saturated(1.5), 1);
}

TEST(IntegerReference, SearchesBits) {
  EXPECT_EQ(leading_zeros(0, 32), 32);
  EXPECT_EQ(leading_zeros(0x10, 64), 59);
  EXPECT_EQ(first_set(0), 0);
  EXPECT_EQ(first_set(0x30), 5);
  EXPECT_EQ(nth_set(0xAAAAAAAA, 3, 1), 3);
  EXPECT_EQ(nth_set(0xAAAAAAAA, 2, 2), 5);
  EXPECT_EQ(nth_set(0xAAAAAAAA, 2, -1), 1);
  EXPECT_EQ(nth_set(0xAAAAAAAA, 2, -2), -1);
  EXPECT_EQ(nth_set(0xAAAAAAAA, 2, 0), -1);
  EXPECT_EQ(nth_set(1ULL << 40, 40, 0), 40);
}

TEST(IntegerReference, MovesBits) {
  EXPECT_EQ(reversed(0x80000003, 32), 0xC0000001);
  EXPECT_EQ(permuted_bytes(0x33221100, 0x77665544, 0x1F042), 0x77004422U);
  EXPECT_EQ(funnel_left(0x12345678, 0x9ABCDEF0, 8), 0xBCDEF012U);
  EXPECT_EQ(funnel_right(0x12345678, 0x9ABCDEF0, 8), 0xF0123456U);
  EXPECT_EQ(funnel_left(1, 2, 32), 1U);
}

}  // namespace
}  // namespace hipcts::reference
