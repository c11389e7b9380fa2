#include "common/harness.h"
#include "common/reference/bits.h"
#include "common/reference/haar.h"

namespace hipcts::reference {
namespace {

TEST(BitsReference, CountsAsLookingAtEachBitDoes) {
  for (const std::uint64_t value : edge_values<std::uint64_t>()) {
    unsigned count = 0;
    for (int bit = 0; bit < 64; ++bit) count += value >> bit & 1;
    EXPECT_EQ(popcount(value), count) << value;
  }
}

TEST(BitsReference, MovesFields) {
  EXPECT_EQ(extract_bits(0x12345678U, 8, 4), 0x6U);
  EXPECT_EQ(extract_bits<std::uint64_t>(0xABCD000000000000, 52, 12), 0xABCU);
  EXPECT_EQ(insert_bits(0x12345678U, 0xFAU, 8, 4), 0x12345A78U);
  EXPECT_EQ(insert_bits(0x12345678U, 0xFAU, 8, 0), 0x12345678U);
}

// Halved: 4.5, 3.5, 1.5, 2.5. Then (8, 4)/sqrt 2 and (1, -1)/sqrt 2, then 6 and 2.
TEST(HaarReference, DecomposesAWorkedExample) {
  const std::vector<double> got = haar_decomposition({9, 7, 3, 5});
  const std::vector<double> want{6, 2, std::sqrt(0.5), -std::sqrt(0.5)};
  ASSERT_EQ(got.size(), want.size());
  for (std::size_t i = 0; i < want.size(); ++i) EXPECT_NEAR(got[i], want[i], 1e-14) << i;
}

TEST(HaarReference, LeavesOneValueAlone) { EXPECT_EQ(haar_decomposition({3}), std::vector{3.0}); }

TEST(SameValue, TellsZerosApartAndNansAlike) {
  EXPECT_FALSE(same_value(0.0F, -0.0F));
  EXPECT_TRUE(same_value(std::nan(""), -std::nan("")));
  EXPECT_FALSE(same_value(1.0, std::nan("")));
  EXPECT_FALSE(same_value(std::nan(""), 1.0));
  EXPECT_FALSE(same_value(std::array{1.0F, 0.0F}, std::array{1.0F, -0.0F}));
}

}  // namespace
}  // namespace hipcts::reference
