// HIP's "Warp shuffle functions". A value from a lane outside the caller's group is undefined.
#include "common/check/lanes.h"
#include "common/harness.h"
#include "tests/wave/types.h"

namespace hipcts {
namespace {

// The lane to read, in a wave that is cut into sections of `width` lanes.
using Source = int (*)(int lane, int operand, int width);
using DrawOperand = int (*)(const Wave& wave, int width, Random& random);

int section_start(int lane, int width) { return lane - lane % width; }

int indexed(int lane, int index, int width) {
  return section_start(lane, width) + (index % width + width) % width;
}

int below(int lane, int delta, int width) { return lane % width >= delta ? lane - delta : lane; }

int above(int lane, int delta, int width) {
  return lane % width + delta < width ? lane + delta : lane;
}

// Earlier sections can be read, and later ones cannot.
int flipped(int lane, int mask, int width) {
  return (lane ^ mask) < section_start(lane, width) + width ? lane ^ mask : lane;
}

int inside_section(const Wave& /*wave*/, int width, Random& random) {
  return static_cast<int>(random.below(width));
}

int inside_wave(const Wave& wave, int width, Random& random) {
  return static_cast<int>(random.below(random.below(4) == 0 ? wave.size : width));
}

int anywhere(const Wave& wave, int /*width*/, Random& random) {
  return inside_section(wave, 4 * wave.size, random) - wave.size;
}

struct Shuffle {
  const char* suite;
  const char* promise;
  const char* function;
  Source source;
  DrawOperand draw;
};

constexpr std::array<Shuffle, 5> kShuffles{{
    {"Shuffle", "ReadsTheNamedLane", "__shfl", indexed, inside_section},
    // CUDA: a source outside the section is taken modulo the width.
    {"Shuffle", "WrapsTheLaneAtTheWidth", "__shfl", indexed, anywhere},
    {"ShuffleUp", "ReadsALowerLane", "__shfl_up", below, inside_wave},
    {"ShuffleDown", "ReadsAHigherLane", "__shfl_down", above, inside_wave},
    {"ShuffleXor", "ReadsTheFlippedLane", "__shfl_xor", flipped, inside_wave},
}};

void check(const Shuffle& shuffle, const std::string& function, LaneType type, Callers callers) {
  const auto fill = [&](const Wave& wave, Random& random) {
    const bool default_width =
        wave.width() == wave.size && wave.block < kUndividedBlocks && wave.first_thread == 0;
    const bool uniform = random.below(2) == 0;
    const int shared_operand = shuffle.draw(wave, wave.width(), random);
    for (Lane& lane : wave.lanes) {
      lane.value &= low_bits(8 * type.bytes);
      lane.operand = uniform ? shared_operand : shuffle.draw(wave, wave.width(), random);
      if (default_width) lane.width = 0;
    }
  };
  const auto want = [&](const Wave& wave, int lane) -> LaneResult {
    const int source = shuffle.source(lane, wave.lanes[lane].operand, wave.width());
    if (!has_lane(wave.lanes[lane].group, source)) return std::nullopt;
    return wave.lanes[source].value;
  };
  expect_lanes(function + " " + type.name, callers, fill, want);
}

void add_shuffle(const Shuffle& shuffle, LaneType type, bool masked) {
  const std::string function = std::string(shuffle.function) + (masked ? "_sync" : "");
  const std::string_view name = type.name;
  add_test(std::string(shuffle.suite) + (masked ? "Sync" : ""),
           fmt::format("{}_{}", shuffle.promise, name),
           {covers(function), from_level(name == "Int" ? Level::smoke : Level::standard)}, [=] {
             check(shuffle, function, type, masked ? Callers::several_groups : Callers::one_group);
           });
}

CONFORMANCE_TABLE(Shuffle) {
  for (const Shuffle& shuffle : kShuffles) {
    for (const bool masked : {false, true}) {
      for (const LaneType type : kScalarLaneTypes) add_shuffle(shuffle, type, masked);
      add_shuffle(shuffle, {"Half", 2}, masked);
      add_shuffle(shuffle, {"Half2", 4}, masked);
    }
    add_shuffle(shuffle, {"Bfloat16", 2}, true);
    add_shuffle(shuffle, {"Bfloat162", 4}, true);
  }
}

}  // namespace
}  // namespace hipcts
