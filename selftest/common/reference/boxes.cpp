#include "common/reference/boxes.h"

#include <gtest/gtest.h>

namespace hipcts::reference {
namespace {

TEST(Boxes, CopyFollowsEachSidesOwnPitches) {
  const Volume from{{3, 2, 2}, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}};
  Volume to{{2, 2, 3}, Bytes(12)};
  copy_box(to, {0, 0, 1}, from, {1, 1, 0}, {2, 1, 2});
  EXPECT_EQ(to.bytes, (Bytes{0, 0, 0, 0, 5, 6, 0, 0, 11, 12, 0, 0}));
}

TEST(Boxes, FillStartsTheValueAnewInEachRow) {
  Volume volume{{5, 2, 1}, Bytes(10)};
  fill_box(volume, {1, 0, 0}, {4, 2, 1}, 0x09090201, 2);
  EXPECT_EQ(volume.bytes, (Bytes{0, 1, 2, 1, 2, 0, 1, 2, 1, 2}));
}

}  // namespace
}  // namespace hipcts::reference
