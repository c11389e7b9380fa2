// A lane's position, and AMD's thin wrappers of the instructions that move data between lanes.
#include "common/check/lanes.h"

#include "common/harness.h"
#include "kernels/wave/lane_moves.h"

namespace hipcts {
namespace {

Citation wraps_instruction(const std::string& instruction) {
  return document("no document; " + instruction + " in AMD's ISA manuals, which it wraps");
}

constexpr std::uint64_t kWord = low_bits(32);

void expect_position(const char* name, const LaneReference& want) {
  expect_lanes(name, Callers::one_group, keep_random_values, want);
}

// HIP does not say whether a lane that is absent has a bit, so only lanes with none absent count.
LaneResult if_all_call(const Lane& lane, std::uint64_t mask) {
  return (lane.group & mask) == mask ? LaneResult(mask) : std::nullopt;
}

CONFORMANCE_TEST(
    LanePosition, IdIsTheThreadsPlaceInItsWave, covers("__lane_id"),
    promises(
        "__lane_id is the thread's rank in its block modulo warpSize, whichever lanes are active.",
        document("no document; PTX's register %laneid"))) {
  expect_position("__lane_id", [](const Wave&, int lane) { return lane; });
}

CONFORMANCE_TEST(LanePosition, EqualMaskHasTheLaneAlone, covers("__lanemask_eq"),
                 promises("__lanemask_eq has the caller's bit set, and no other.",
                          document("no document; PTX's register %lanemask_eq"))) {
  expect_position("__lanemask_eq", [](const Wave&, int lane) { return std::uint64_t{1} << lane; });
}

CONFORMANCE_TEST(
    LanePosition, LessMaskHasTheLowerLanes, covers("__lanemask_lt"),
    promises(
        "__lanemask_lt has just the bits below the caller's, if all of those lanes are active.",
        document("no document; PTX's register %lanemask_lt"))) {
  expect_position("__lanemask_lt", [](const Wave& wave, int lane) {
    return if_all_call(wave.lanes[lane], low_bits(lane));
  });
}

CONFORMANCE_TEST(
    LanePosition, GreaterMaskHasTheHigherLanes, covers("__lanemask_gt"),
    promises(
        "__lanemask_gt has just the bits above the caller's, if all of those lanes are active.",
        document("no document; PTX's register %lanemask_gt"))) {
  expect_position("__lanemask_gt", [](const Wave& wave, int lane) {
    return if_all_call(wave.lanes[lane], low_bits(wave.size) & ~low_bits(lane + 1));
  });
}

// The value holds a mask for 32 lanes in its low word, and a number to add to in its high word.
LaneResult count_below(const Lane& lane, std::uint64_t lower_lanes) {
  return ((lane.value >> 32) + std::popcount(lane.value & kWord & lower_lanes)) & kWord;
}

CONFORMANCE_TEST(LanePosition, LowCountAddsTheMasksLowerLanesUpTo31, covers("__mbcnt_lo"),
                 promises("__mbcnt_lo(mask, n) is n plus the number of mask bits below the caller, "
                          "for lanes 0 to 31.",
                          wraps_instruction("V_MBCNT_LO_U32_B32"))) {
  expect_position("__mbcnt_lo", [](const Wave& wave, int lane) {
    return count_below(wave.lanes[lane], low_bits(lane));
  });
}

CONFORMANCE_TEST(LanePosition, HighCountAddsTheMasksLowerLanesFrom32, covers("__mbcnt_hi"),
                 promises("__mbcnt_hi(mask, n) is n plus the number of mask bits below the caller, "
                          "for lanes 32 to 63.",
                          wraps_instruction("V_MBCNT_HI_U32_B32"))) {
  expect_position("__mbcnt_hi", [](const Wave& wave, int lane) {
    return count_below(wave.lanes[lane], low_bits(lane) >> 32);
  });
}

CONFORMANCE_TEST(
    LaneMove, ReadFirstLaneReadsTheLowestCaller, covers("__hip_readfirstlane"),
    promises("__hip_readfirstlane gives every active lane all 64 bits of the lowest one's value.",
             wraps_instruction("V_READFIRSTLANE_B32"))) {
  expect_position("__hip_readfirstlane", [](const Wave& wave, int lane) {
    return wave.lanes[std::countr_zero(wave.lanes[lane].group)].value;
  });
}

LaneResult word_from(const Wave& wave, int lane, int source) {
  if (!has_lane(wave.lanes[lane].group, source)) return std::nullopt;
  return wave.lanes[source].value & kWord;
}

// A permute addresses lanes in bytes, four to a lane.
void address_any_lane(const Wave& wave, Random& random) {
  for (Lane& lane : wave.lanes) lane.operand = 4 * static_cast<int>(random.below(wave.size));
}

void address_each_caller_once(const Wave& wave, Random& random) {
  std::vector<Lane*> callers;
  for (int index = 0; index < std::ssize(wave.lanes); ++index) {
    Lane& lane = wave.lanes[index];
    if (lane.group == 0) continue;
    lane.operand = 4 * index;
    callers.push_back(&lane);
    std::swap(lane.operand, random.pick(callers)->operand);
  }
}

LaneResult pulled(const Wave& wave, int lane) {
  return word_from(wave, lane, wave.lanes[lane].operand / 4);
}

LaneResult pushed(const Wave& wave, int lane) {
  const std::uint64_t sender = wave.select(
      wave.lanes[lane].group, [&](const Lane& other) { return other.operand == 4 * lane; });
  return word_from(wave, lane, std::countr_zero(sender));
}

template <std::size_t Count>
void choose_control(const Wave& wave, Random& /*random*/) {
  for (Lane& lane : wave.lanes) lane.operand = wave.block % static_cast<int>(Count);
}

int quad_source(int lane, int selectors) { return lane / 4 * 4 + (selectors >> lane % 4 * 2 & 3); }

LaneResult swizzled(const Wave& wave, int lane) {
  const int pattern = kernels::kSwizzlePatterns[wave.lanes[lane].operand];
  if ((pattern & 0x8000) != 0) return word_from(wave, lane, quad_source(lane, pattern));
  const int and_mask = pattern & 31;
  const int or_mask = pattern >> 5 & 31;
  const int xor_mask = pattern >> 10 & 31;
  return word_from(wave, lane, lane / 32 * 32 + (((lane & and_mask) | or_mask) ^ xor_mask));
}

// The place in a row of 16 that `place` reads, which a shift may put outside the row.
int dpp_source(int place, int control) {
  const int distance = control % 16;
  if (control < 0x100) return quad_source(place, control);
  if (control < 0x110) return place + distance;
  if (control < 0x120) return place - distance;
  if (control < 0x130) return (place + 16 - distance) % 16;
  return control == 0x140 ? 15 - place : place / 8 * 8 + 7 - place % 8;
}

LaneResult moved_by_dpp(const Wave& wave, int lane) {
  const kernels::DppControl dpp = kernels::kDppControls[wave.lanes[lane].operand];
  const int row = lane / 16;
  const int place = lane % 16;
  if (!has_lane(dpp.row_mask, row) || !has_lane(dpp.bank_mask, place / 4)) return std::nullopt;
  const int source = dpp_source(place, dpp.control);
  return source < 0 || source > 15 ? 0 : word_from(wave, lane, 16 * row + source);
}

struct Move {
  RowName name;
  std::vector<std::string> covered;  // the function, or a macro and the template that it calls
  void (*draw_inputs)(const Wave&, Random&);
  LaneResult (*want)(const Wave&, int);
  const char* promise;  // follows the function's name
  const char* instruction;
};

constexpr auto kChooseSwizzle = choose_control<std::size(kernels::kSwizzlePatterns)>;
constexpr auto kChooseDpp = choose_control<std::size(kernels::kDppControls)>;

CONFORMANCE_TABLE(LaneMove) {
  const char* const pulls = "reads from the lane whose number is a quarter of the index";
  const char* const pushes = "sends to the lane whose number is a quarter of the index";
  const char* const swizzles =
      "reads the lane that its pattern selects, by bit masks or within four lanes";
  const std::vector<Move> moves{
      {"BackwardPermutePullsAWord",
       {"__hip_ds_bpermute"},
       address_any_lane,
       pulled,
       pulls,
       "DS_BPERMUTE_B32"},
      {"BackwardPermutePullsAFloat",
       {"__hip_ds_bpermutef"},
       address_any_lane,
       pulled,
       pulls,
       "DS_BPERMUTE_B32"},
      {"PermutePushesAWord",
       {"__hip_ds_permute"},
       address_each_caller_once,
       pushed,
       pushes,
       "DS_PERMUTE_B32"},
      {"PermutePushesAFloat",
       {"__hip_ds_permutef"},
       address_each_caller_once,
       pushed,
       pushes,
       "DS_PERMUTE_B32"},
      {"SwizzleMovesAWordByItsPattern",
       {"__hip_ds_swizzle", "__hip_ds_swizzle_N"},
       kChooseSwizzle,
       swizzled,
       swizzles,
       "DS_SWIZZLE_B32"},
      {"SwizzleMovesAFloatByItsPattern",
       {"__hip_ds_swizzlef", "__hip_ds_swizzlef_N"},
       kChooseSwizzle,
       swizzled,
       swizzles,
       "DS_SWIZZLE_B32"},
      {"DppMovesAWordByItsControl",
       {"__hip_move_dpp", "__hip_move_dpp_N"},
       kChooseDpp,
       moved_by_dpp,
       "reads the lane that its control selects in a row of 16, and 0 from outside the row",
       "V_MOV_B32 with DPP"},
  };
  for (const Move& move : moves) {
    const std::string& function = move.covered[0];
    add_test("LaneMove", move.name,
             {covers_all(move.covered), from_row(move.name),
              promises(fmt::format("{} {}.", function, move.promise),
                       wraps_instruction(move.instruction))},
             [=] { expect_lanes(function, Callers::one_group, move.draw_inputs, move.want); });
  }
}

}  // namespace
}  // namespace hipcts
