// What the mask of a _sync function means, beyond the function's own result.
#include "common/check/lanes.h"
#include "common/harness.h"

namespace hipcts {
namespace {

// Each caller's operand leads to some lane of its group.
void draw_partners(const Wave& wave, Random& random) {
  for (int index = 0; index < std::ssize(wave.lanes); ++index) {
    Lane& lane = wave.lanes[index];
    if (lane.group == 0) continue;
    int partner = static_cast<int>(random.below(wave.size));
    while (!has_lane(lane.group, partner)) partner = (partner + 1) % wave.size;
    lane.operand = partner - index;
  }
}

LaneResult value_of_partner(const Wave& wave, int lane) {
  return wave.lanes[lane + wave.lanes[lane].operand].value;
}

CONFORMANCE_TEST(Syncwarp, OrdersTheLanesOfItsMask, covers("__syncwarp"),
                 promises("After __syncwarp(mask), a lane reads what any lane of the mask wrote "
                          "before it.",
                          cuda_guide("Synchronization Functions"))) {
  expect_lanes("__syncwarp", Callers::several_groups, draw_partners, value_of_partner);
}

// Every lane of a wave of 32 calls with a mask of 64 ones.
void expect_with_full_mask(const std::string& kernel, const DrawInputs& draw,
                           const LaneReference& want) {
  require_amd("masks of 64 bits");
  require_capability(device_properties().warpSize == 32, "waves of 32 lanes");
  const auto draw_and_widen = [&](const Wave& wave, Random& random) {
    draw(wave, random);
    for (Lane& lane : wave.lanes) lane.group = ~std::uint64_t{0};
  };
  expect_lanes(kernel, Callers::whole_block, draw_and_widen, want);
}

// Numbers the lanes, and gives each the operand 1 and the default width.
void draw_lane_numbers(const Wave& wave, Random& /*random*/) {
  std::uint64_t number = 0;
  for (Lane& lane : wave.lanes) lane = {number++, lane.group, 1, 0, 0};
}

const Citation kUnusedBits = hip_manual("HIP C++ language extensions, Warp cross-lane functions") +
                             document("HIP's amd_warp_sync_functions.h, on wave32 mode");

CONFORMANCE_TABLE(WideMask) {
  struct Call {
    RowName function;
    const char* type;
    int (*want)(int lane);  // of the lanes' numbers
  };
  const Call calls[]{
      {"__all_sync", "", [](int) { return 0; }},
      {"__any_sync", "", [](int) { return 1; }},
      {"__ballot_sync", "", [](int) { return ~1; }},
      {"__match_any_sync", " Unsigned", [](int lane) { return 1 << lane; }},
      {"__match_all_sync", " Unsigned", [](int) { return 0; }},
      {"__shfl_sync", " Unsigned", [](int) { return 1; }},
      {"__shfl_up_sync", " Unsigned", [](int lane) { return std::max(lane - 1, 0); }},
      {"__shfl_down_sync", " Unsigned", [](int lane) { return std::min(lane + 1, 31); }},
      {"__shfl_xor_sync", " Unsigned", [](int lane) { return lane ^ 1; }},
      {"__reduce_add_sync", " Unsigned", [](int) { return 31 * 32 / 2; }},
  };
  for (const Call& call : calls) {
    add_test("WideMask", "UpperHalfIsUnused_" + call.function.substr(2),
             {covers(call.function), from_row(call.function), from_level(Level::standard),
              promises("In a wave of 32 lanes, " + call.function +
                           " ignores the upper half of its mask.",
                       kUnusedBits)},
             [call] {
               expect_with_full_mask(
                   call.function + call.type, draw_lane_numbers,
                   [&](const Wave&, int lane) { return static_cast<unsigned>(call.want(lane)); });
             });
  }
}

// A release that gets this wrong traps.
CONFORMANCE_TEST(WideMask, UpperHalfIsUnused_syncwarp, covers("__syncwarp"),
                 from_level(Level::standard), runs_alone("faults_device"),
                 promises("In a wave of 32 lanes, __syncwarp ignores the upper half of its mask.",
                          kUnusedBits)) {
  expect_with_full_mask("__syncwarp", draw_partners, value_of_partner);
}

}  // namespace
}  // namespace hipcts
