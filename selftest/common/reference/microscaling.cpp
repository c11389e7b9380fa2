#include "common/reference/microscaling.h"

#include "common/harness.h"

namespace hipcts::reference {
namespace {

using Numbers = std::vector<Number>;

Numbers allowed_list(const Format& format, Number exact,
                     MxRounding rounding = MxRounding::nearest_even) {
  const AllowedValues allowed = allowed_in(format, exact, rounding);
  return {allowed.values().begin(), allowed.values().end()};
}

TEST(Microscaling, HasTheValuesOfTheSpecification) {
  const Numbers fp4{0, 0.5, 1, 1.5, 2, 3, 4, 6};
  for (std::uint64_t bits = 0; bits < fp4.size(); ++bits) {
    EXPECT_EQ(decode(kE2m1, bits), fp4[bits]);
    EXPECT_EQ(encode(kE2m1, -fp4[bits]), bits + 8);
  }
  EXPECT_EQ((Numbers{decode(kE2m3, 1), smallest_normal(kE2m3), largest(kE2m3)}),
            (Numbers{0.125, 1, 7.5}));
  EXPECT_EQ((Numbers{decode(kE3m2, 1), smallest_normal(kE3m2), largest(kE3m2)}),
            (Numbers{0.0625, 0.25, 28}));
  EXPECT_EQ(scale_factor(-127), 0x1p-127);
  EXPECT_TRUE(std::isnan(scale_factor(kNanScale)));
}

TEST(Microscaling, RoundsTiesToEvenOrEitherWay) {
  EXPECT_EQ(allowed_list(kE2m1, 2.5), Numbers{2});
  EXPECT_EQ(allowed_list(kE2m1, 3.5), Numbers{4});
  EXPECT_EQ(allowed_list(kE2m1, 2.125, MxRounding::stochastic), (Numbers{2, 3}));
  EXPECT_EQ(allowed_list(kE2m1, 3, MxRounding::stochastic), Numbers{3});
  EXPECT_FALSE(allowed_in(kE2m1, -0.25, MxRounding::nearest_even).contains(0));
}

TEST(Microscaling, SaturatesByWidth) {
  EXPECT_EQ(allowed_list(kE2m1, -kInfinite), Numbers{-6});
  EXPECT_EQ(allowed_list(kE3m2, 30, MxRounding::stochastic), Numbers{28});
  EXPECT_EQ(allowed_list(kE2m3, kNotANumber), Numbers{});
  EXPECT_EQ(allowed_list(kE4m3, 464), Numbers{448});
  EXPECT_EQ(allowed_list(kE5m2, 61440), (Numbers{kInfinite, 57344}));
  EXPECT_EQ(allowed_list(kHalf, 65520), Numbers{kInfinite});
}

}  // namespace
}  // namespace hipcts::reference
