// A value from a lane outside the caller's group is undefined.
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
  RowName name;
  const char* suite;  // with "Sync" after it for the masked function
  const char* function;
  const char* masked_function;
  Source source;
  DrawOperand draw;
  const char* reads;
  Citation written_in;
};

const Citation kWarpShuffles = hip_manual("HIP C++ language extensions, Warp shuffle functions");

const std::vector<Shuffle> kShuffles{
    {"ReadsTheNamedLane", "Shuffle", "__shfl", "__shfl_sync", indexed, inside_section,
     "lane srcLane of the caller's section of `width` lanes", kWarpShuffles},
    {"WrapsTheLaneAtTheWidth", "Shuffle", "__shfl", "__shfl_sync", indexed, anywhere,
     "lane srcLane modulo `width`, even if srcLane is negative or too large",
     cuda_guide("Warp Shuffle Functions")},
    {"ReadsALowerLane", "ShuffleUp", "__shfl_up", "__shfl_up_sync", below, inside_wave,
     "the lane `delta` below, or its own if that is outside its `width` lanes", kWarpShuffles},
    {"ReadsAHigherLane", "ShuffleDown", "__shfl_down", "__shfl_down_sync", above, inside_wave,
     "the lane `delta` above, or its own if that is outside its `width` lanes", kWarpShuffles},
    {"ReadsTheFlippedLane", "ShuffleXor", "__shfl_xor", "__shfl_xor_sync", flipped, inside_wave,
     "its lane XOR laneMask, or its own if that is beyond its `width` lanes", kWarpShuffles},
};

void check(const Shuffle& shuffle, const std::string& function, LaneType type, Callers callers) {
  const auto draw_inputs = [&](const Wave& wave, Random& random) {
    const bool default_width =
        wave.width() == wave.size && wave.block < kBlocksWhereAllCall && wave.first_thread == 0;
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
  expect_lanes(function + " " + type.name, callers, draw_inputs, want);
}

enum class ShuffleForm { maskless, masked };

void add_shuffle(const Shuffle& shuffle, LaneType type, ShuffleForm form,
                 const Citation& written_in) {
  const bool masked = form == ShuffleForm::masked;
  const std::string function = masked ? shuffle.masked_function : shuffle.function;
  const std::string_view name = type.name;
  add_test(std::string(shuffle.suite) + (masked ? "Sync" : ""), shuffle.name + "_" + type.name,
           {covers(function), from_level(name == "Int" ? Level::smoke : Level::standard),
            from_row(shuffle.name),
            promises(fmt::format("{} reads {}.", function, shuffle.reads), written_in)},
           [=] {
             check(shuffle, function, type, masked ? Callers::several_groups : Callers::one_group);
           });
}

CONFORMANCE_TABLE(Shuffle) {
  // HIP's manual lists no 16-bit types.
  const Citation of_16_bits = cuda_guide("Warp Shuffle Functions");
  for (const Shuffle& shuffle : kShuffles) {
    for (const ShuffleForm form : {ShuffleForm::maskless, ShuffleForm::masked}) {
      for (const LaneType type : kScalarLaneTypes)
        add_shuffle(shuffle, type, form, shuffle.written_in);
      add_shuffle(shuffle, {.name = "Half", .bytes = 2}, form, of_16_bits);
      add_shuffle(shuffle, {.name = "Half2", .bytes = 4}, form, of_16_bits);
    }
    add_shuffle(shuffle, {.name = "Bfloat16", .bytes = 2}, ShuffleForm::masked, of_16_bits);
    add_shuffle(shuffle, {.name = "Bfloat162", .bytes = 4}, ShuffleForm::masked, of_16_bits);
  }
}

}  // namespace
}  // namespace hipcts
