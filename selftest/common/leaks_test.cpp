#include "common/check/leaks.h"

#include <gtest/gtest.h>

#include <chrono>

namespace hipcts {
namespace {

constexpr unsigned kCyclesInWindow = 10;

// The leaks of a gauge that shows level(cycles so far).
std::vector<Leak> leaks_of(const std::function<std::int64_t(int)>& level, bool is_shared = false) {
  int cycles = 0;
  const Gauge gauge{"things", "units", [&] { return level(cycles); }, 1, is_shared};
  return find_leaks({gauge}, kCyclesInWindow, [&] { ++cycles; });
}

TEST(Leaks, SteadyGrowthIsOne) {
  for (const bool is_shared : {false, true}) {
    const std::vector<Leak> leaks = leaks_of([](int cycles) { return 3 * cycles; }, is_shared);
    ASSERT_EQ(leaks.size(), 1U);
    EXPECT_EQ(leaks[0].per_cycle, 3);
  }
}

TEST(Leaks, ALargeReleaseHidesNone) {
  EXPECT_EQ(leaks_of([](int cycles) { return cycles - (cycles > 25 ? 1'000'000 : 0); }).size(), 1U);
}

TEST(Leaks, ACacheThatFillsIsNone) {
  EXPECT_TRUE(leaks_of([](int cycles) { return std::min(cycles, 110); }).empty());
}

TEST(Leaks, ARingThatEmptiesIsNone) {
  EXPECT_TRUE(leaks_of([](int cycles) { return cycles % 45; }).empty());
}

TEST(Leaks, GrowthThatGoesOnWithoutCyclesIsAnotherProcesses) {
  const auto clock = [](int) {
    return std::chrono::steady_clock::now().time_since_epoch().count();
  };
  EXPECT_TRUE(leaks_of(clock, true).empty());
}

}  // namespace
}  // namespace hipcts
