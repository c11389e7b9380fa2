#include "common/check/sweep.h"
#include "common/harness.h"
#include "common/reference/bits.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(Popcount, CountsSetBitsOf32BitValues, covers("__popc")) {
  expect_matches("__popc", reference::popcount, bit_patterns<std::uint32_t>());
}

CONFORMANCE_TEST(Popcount, CountsSetBitsOf64BitValues, covers("__popcll")) {
  expect_matches("__popcll", reference::popcount, bit_patterns<std::uint64_t>());
}

CONFORMANCE_TEST(Popcount, CountsSetBitsOfEvery32BitValue, covers("__popc"),
                 from_level(Level::exhaustive), slow(10)) {
  expect_matches_everywhere<std::uint32_t>("__popc",
                                           [](std::uint32_t x) { return reference::popcount(x); });
}

}  // namespace
}  // namespace hipcts
