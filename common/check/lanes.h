#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <source_location>
#include <span>
#include <string>

#include "common/device/lane.h"
#include "common/inputs/patterns.h"
#include "common/inputs/random.h"

// Checks the rows of common/device/lane_function.h, in blocks of one and of three dimensions.
namespace hipcts {

// The first blocks of a run: enough for every width to come up with no lane missing.
inline constexpr int kBlocksWhereAllCall = 8;

struct Wave {
  std::span<Lane> lanes;  // fewer than `size` at the end of a block
  int size;
  int block;
  int first_thread;  // in its block
  int block_threads;

  // Each power of two up to the wave size, in turn from block to block.
  int width() const;
  // The lanes among those in `mask` that satisfy `condition`.
  std::uint64_t select(std::uint64_t mask, const std::function<bool(const Lane&)>& condition) const;
  // Of the lanes in the group of `lane`: those with a true predicate, those with the same value.
  std::uint64_t voters(int lane) const;
  std::uint64_t matches(int lane) const;
};

enum class Callers {
  whole_block,     // full waves in which every lane calls
  partial_wave,    // likewise, and a partial wave at the end of the block
  one_group,       // likewise, and lanes that branch round the call
  several_groups,  // likewise, and the callers form up to three groups with masks of their own
};

// Nothing where the result is undefined.
using LaneResult = std::optional<std::uint64_t>;
using DrawInputs = std::function<void(const Wave&, Random&)>;
using LaneReference = std::function<LaneResult(const Wave&, int lane)>;

// `draw_inputs` gets lanes with their groups, random values and Wave::width(), and may change
// them. Also checks the result's type. Skips the test if the headers lack the function.
void expect_lanes(const std::string& name, Callers callers, const DrawInputs& draw_inputs,
                  const LaneReference& want,
                  std::source_location where = std::source_location::current());

constexpr bool has_lane(std::uint64_t mask, int lane) { return (mask >> lane & 1) != 0; }

void keep_random_values(const Wave& wave, Random& random);
// None, one, some, all but one or all of the callers are true, and true is not always 1.
void draw_predicates(const Wave& wave, Random& random);
// Values of `bytes` bytes that often repeat and differ in one bit. As floats they are normal.
DrawInputs draw_repeating_values(int bytes);

}  // namespace hipcts
