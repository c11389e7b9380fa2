#include "common/reference/atomics.h"

#include <gtest/gtest.h>

namespace hipcts::reference {
namespace {

TEST(AtomicReference, ComparesByType) {
  EXPECT_EQ(after_atomic(AtomicOperation::minimum, CellType::int32, 1, 0xFFFFFFFF, 0), 0xFFFFFFFF);
  EXPECT_EQ(after_atomic(AtomicOperation::minimum, CellType::uint32, 1, 0xFFFFFFFF, 0), 1U);
  EXPECT_EQ(after_atomic(AtomicOperation::maximum, CellType::float32, 0xC0000000, 0xBF800000, 0),
            0xBF800000);
}

TEST(AtomicReference, CountersWrapAtTheirLimit) {
  EXPECT_EQ(after_atomic(AtomicOperation::increment, CellType::uint32, 4, 5, 0), 5U);
  EXPECT_EQ(after_atomic(AtomicOperation::increment, CellType::uint32, 5, 5, 0), 0U);
  EXPECT_EQ(after_atomic(AtomicOperation::decrement, CellType::uint32, 0, 5, 0), 5U);
  EXPECT_EQ(after_atomic(AtomicOperation::decrement, CellType::uint32, 9, 5, 0), 5U);
}

TEST(AtomicReference, AddsBothHalvesOfPackedTypes) {
  EXPECT_EQ(cell_holding(CellType::half2, 1, -3), 0xC2003C00);
  EXPECT_EQ(cell_holding(CellType::bfloat162, 255, 0), 0x0000437FU);
  EXPECT_EQ(after_atomic(AtomicOperation::add, CellType::half2, 0xC2003C00, 0x42004000, 0),
            0x00004200U);
}

TEST(Serialization, AcceptsAnyOrderOfOneHistory) {
  EXPECT_TRUE(can_be_serialized(0, {{1, 2}, {2, 2}, {0, 1}, {2, 0}, {0, 7}}, 7));
  EXPECT_TRUE(can_be_serialized(3, {}, 3));
}

TEST(Serialization, RefusesALostUpdate) { EXPECT_FALSE(can_be_serialized(0, {{0, 1}, {0, 1}}, 1)); }

TEST(Serialization, RefusesAWrongEnd) { EXPECT_FALSE(can_be_serialized(0, {{0, 1}, {1, 2}}, 3)); }

TEST(Serialization, RefusesAValueThatTheCellNeverHeld) {
  EXPECT_FALSE(can_be_serialized(0, {{0, 1}, {5, 5}}, 1));
}

}  // namespace
}  // namespace hipcts::reference
