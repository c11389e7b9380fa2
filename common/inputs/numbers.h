#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/reference/number_format.h"

// Inputs for functions whose types are given as data, half, bfloat16 and fp8 among them.
namespace hipcts {

// The type of an argument or of a result.
struct Shape {
  struct Range {
    int first;
    int last;
  };

  Shape(const reference::Format& format, int lanes = 1) : format(format), lanes(lanes) {}

  // For an argument that takes only the whole numbers from `first` to `last`.
  Shape within(int first, int last) const;
  // "__half2"
  std::string name() const;
  std::size_t size() const { return lanes * format.bits / 8; }

  reference::Format format;
  int lanes;
  std::optional<Range> range;
};

// The bits of every lane of every argument, for one call after another.
using Calls = std::vector<std::uint64_t>;

// Each lane gets the edges of its own format, the values around each edge and tie of `result`, and
// random ones; or all of its values, if the level allows.
Calls conversion_inputs(const std::vector<Shape>& arguments, const reference::Format& result);

// All combinations of key values, then mixes of key, edge, close and random values.
Calls operation_inputs(const std::vector<Shape>& arguments);

// For arguments of one lane: the `count` calls whose bits, side by side, count up from `first`.
Calls consecutive_inputs(const std::vector<Shape>& arguments, std::uint64_t first,
                         std::size_t count);

}  // namespace hipcts
