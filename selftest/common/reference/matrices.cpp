#include "common/reference/matrices.h"

#include <gtest/gtest.h>

#include <utility>

#include "common/reference/matrix_layout.h"

// The places are read from the tables and examples of AMD's manuals and calculator.
namespace hipcts::reference {
namespace {

using LaneAndItem = std::pair<int, int>;

LaneAndItem at(MatrixPlace place) { return {place.lane, place.item}; }

MatrixLayout cdna(MatrixShape shape, bool sparse = false) {
  return {MatrixLayout::kCdna, shape, 64, sparse};
}

Matrices row_of(const std::vector<double>& values) {
  return Matrices(1, 1, static_cast<int>(values.size())).with([&](int, int, int column) {
    return values[column];
  });
}

TEST(MatrixLayout, CdnaPutsBlocksSideBySide) {
  EXPECT_EQ(at(cdna({32, 32, 1, 2}).place_in_a(32, 1, 31, 0)), LaneAndItem(63, 0));
  EXPECT_EQ(at(cdna({4, 4, 4, 16}).place_in_b(16, 1, 2, 0)), LaneAndItem(4, 2));
  EXPECT_EQ(at(cdna({4, 4, 4, 16}).place_in_d(32, 15, 3, 3)), LaneAndItem(63, 3));
}

TEST(MatrixLayout, CdnaGroupsRowsOfResultsByFourExceptForDoubles) {
  EXPECT_EQ(at(cdna({32, 32, 1, 2}).place_in_d(32, 0, 12, 0)), LaneAndItem(32, 4));
  EXPECT_EQ(at(cdna({32, 32, 1, 2}).place_in_d(32, 1, 27, 1)), LaneAndItem(1, 31));
  EXPECT_EQ(at(cdna({16, 16, 4}).place_in_d(64, 0, 5, 0)), LaneAndItem(16, 1));
  EXPECT_EQ(at(cdna({4, 4, 4, 4}).place_in_d(64, 1, 2, 3)), LaneAndItem(39, 0));
}

TEST(MatrixLayout, Cdna4HalvesOnlyOperandsOfEightRegisters) {
  EXPECT_EQ(at(cdna({16, 16, 128}).place_in_a(8, 0, 0, 80)), LaneAndItem(16, 16));
  EXPECT_EQ(at(cdna({16, 16, 128}).place_in_a(6, 0, 0, 80)), LaneAndItem(32, 16));
  EXPECT_EQ(at(cdna({32, 32, 32}, true).place_in_b(16, 0, 26, 17)), LaneAndItem(49, 10));
  EXPECT_EQ(at(cdna({32, 32, 32}, true).place_in_a(16, 0, 17, 13)), LaneAndItem(49, 5));
}

TEST(MatrixLayout, Rdna3AlternatesRowsOfResults) {
  const MatrixLayout wave32{MatrixLayout::kRdna3, {16, 16, 16}, 32};
  const MatrixLayout wave64{MatrixLayout::kRdna3, {16, 16, 16}, 64};
  EXPECT_EQ(at(wave32.place_in_d(32, 0, 5, 1)), LaneAndItem(17, 2));
  EXPECT_EQ(at(wave32.place_in_d(16, 0, 5, 1)), LaneAndItem(17, 4));
  EXPECT_EQ(at(wave64.place_in_d(32, 0, 7, 1)), LaneAndItem(49, 1));
}

TEST(MatrixLayout, Rdna4SpreadsRegistersOverAWaveOf64) {
  const MatrixLayout wave32{MatrixLayout::kRdna4, {16, 16, 16}, 32};
  const MatrixLayout wave64{MatrixLayout::kRdna4, {16, 16, 16}, 64};
  EXPECT_EQ(at(wave32.place_in_a(16, 0, 3, 9)), LaneAndItem(3, 5));
  EXPECT_EQ(at(wave64.place_in_a(16, 0, 3, 9)), LaneAndItem(35, 1));
  EXPECT_EQ(at(wave64.place_in_a(4, 0, 3, 15)), LaneAndItem(19, 7));
  EXPECT_EQ(at(wave64.place_in_d(32, 0, 5, 0)), LaneAndItem(32, 1));
}

TEST(MatrixLayout, BroadcastsStayWithinTheirGroups) {
  EXPECT_EQ(broadcast_block(11, 2, 1), 9);
  EXPECT_EQ(lane_in_pattern(3, 2), 35);
  EXPECT_EQ(lane_in_pattern(48, 3), 0);
  EXPECT_EQ(lane_in_pattern(50, 5), 18);
}

TEST(Matrices, ExpandedValuesMeetTheRowsThatTheirIndicesName) {
  const Matrices a = expanded(row_of({1, 2, 3, 4}), row_of({0, 3, 1, 2}));
  const Matrices b = Matrices(1, 8, 1).with([](int, int row, int) { return 1 << (3 * row); });
  EXPECT_EQ(multiply_add(a, b, row_of({5}))(0, 0, 0), 04302001 + 5);
}

}  // namespace
}  // namespace hipcts::reference
