#include "sim/driver/range_map.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

namespace hipsim {
namespace {

TEST(RangeMap, JoinsEqualNeighboursAndSplitsOnErase) {
  RangeMap<char> map;
  map.assign(10, 20, 'a');
  map.assign(30, 40, 'a');
  map.assign(20, 30, 'a');
  ASSERT_EQ(map.within(0, 100).size(), 1U);

  EXPECT_TRUE(map.erase(15, 35));
  EXPECT_FALSE(map.erase(15, 35));
  EXPECT_EQ(map.find(14)->end, 15U);
  EXPECT_EQ(map.find(35)->begin, 35U);
}

TEST(RangeMap, AgreesWithAnArray) {
  constexpr int kNothing = 0;
  std::array<int, 64> model{};
  RangeMap<int> map;
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  for (int step = 0; step < 2000; ++step) {
    const std::size_t begin = random() % model.size();
    const std::size_t end = begin + 1 + random() % (model.size() - begin);
    const int value = random() % 3;
    std::fill(model.begin() + begin, model.begin() + end, value);
    if (value == kNothing) {
      map.erase(begin, end);
    } else {
      map.assign(begin, end, value);
    }
    for (std::size_t address = 0; address < model.size(); ++address) {
      const auto* range = map.find(address);
      ASSERT_EQ(range == nullptr ? kNothing : range->value, model[address]) << "step " << step;
    }
  }
}

}  // namespace
}  // namespace hipsim
