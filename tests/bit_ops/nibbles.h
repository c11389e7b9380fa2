#pragma once

#include "common/harness.h"
#include "common/reference/bits.h"

namespace hipcts {

inline void expect_third_nibbles(const std::vector<std::uint32_t>& got,
                                 const std::vector<std::uint32_t>& words,
                                 std::source_location where = std::source_location::current()) {
  const auto nibble = [](std::uint32_t word) { return reference::extract_bits(word, 8, 4); };
  expect_mapped("bits 8 to 11", got, nibble, words, where);
}

}  // namespace hipcts
