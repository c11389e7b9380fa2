#include "common/check/sweep.h"
#include "common/harness.h"
#include "common/reference/bits.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(Popcount, CountsSetBitsOf32BitValues, covers("__popc"),
                 promises("__popc gives the number of bits that are 1.", cuda_api("__popc"))) {
  expect_matches("__popc", reference::popcount, bit_patterns<std::uint32_t>());
}

CONFORMANCE_TEST(Popcount, CountsSetBitsOf64BitValues, covers("__popcll"),
                 promises("__popcll gives the number of bits that are 1, in both words.",
                          cuda_api("__popcll"))) {
  expect_matches("__popcll", reference::popcount, bit_patterns<std::uint64_t>());
}

CONFORMANCE_TEST(Popcount, CountsSetBitsOfEvery32BitValue, covers("__popc"),
                 promises("__popc gives the number of bits that are 1, for all 2^32 arguments.",
                          cuda_api("__popc")),
                 from_level(Level::exhaustive), slow(10)) {
  expect_matches_everywhere<std::uint32_t>("__popc",
                                           [](std::uint32_t x) { return reference::popcount(x); });
}

}  // namespace
}  // namespace hipcts
