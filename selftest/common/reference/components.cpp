#include "common/reference/components.h"

#include "common/harness.h"

namespace hipcts::reference {
namespace {

using enum ComponentOperator;
constexpr ComponentType kChar{ComponentType::kSigned, 1};
constexpr ComponentType kByte{ComponentType::kUnsigned, 1};
constexpr ComponentType kLong{ComponentType::kSigned, 8};
constexpr ComponentType kFloat{ComponentType::kReal, 4};

TEST(ComponentsReference, FollowsTheSignOfTheType) {
  EXPECT_EQ(apply_to_components(divide, kChar, 0xF9, 2), 0xFDU);
  EXPECT_EQ(apply_to_components(divide, kByte, 0xF9, 2), 0x7CU);
  EXPECT_EQ(apply_to_components(ComponentOperator::remainder, kChar, 0xF9, 2), 0xFFU);
  EXPECT_EQ(apply_to_components(shift_right, kChar, 0x80, 3), 0xF0U);
  EXPECT_EQ(apply_to_components(add, kByte, 0xFF, 2), 1U);
  EXPECT_EQ(apply_to_components(increment, kFloat, 0x3F800000, 0), 0x40000000U);
  EXPECT_EQ(component_value(kChar, 0xF9), -7);
}

TEST(ComponentsReference, GivesNothingForWhatIsUndefined) {
  EXPECT_FALSE(apply_to_components(add, kLong, INT64_MAX, 1));
  EXPECT_FALSE(apply_to_components(negate, kChar, 0x80, 0));
  EXPECT_FALSE(apply_to_components(divide, kByte, 1, 0));
  EXPECT_FALSE(apply_to_components(shift_left, kByte, 1, 8));
}

}  // namespace
}  // namespace hipcts::reference
