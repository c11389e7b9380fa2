#pragma once

#include <cstdint>

namespace hipcts {

// For a function whose result depends only on where in a launch the thread is.
struct PositionArguments {
  std::uint64_t* results;
};

// Three coordinates as one result, four hexadecimal digits each.
constexpr std::uint64_t packed(std::uint64_t x, std::uint64_t y, std::uint64_t z) {
  return x << 32 | y << 16 | z;
}

}  // namespace hipcts
