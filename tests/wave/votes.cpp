// HIP's "Warp vote and ballot functions" and "Warp match functions".
#include "common/check/lanes.h"
#include "common/harness.h"
#include "tests/wave/types.h"

namespace hipcts {
namespace {

LaneResult ballot(const Wave& wave, int lane) { return wave.voters(lane); }
LaneResult any(const Wave& wave, int lane) { return wave.voters(lane) != 0; }
LaneResult all(const Wave& wave, int lane) { return wave.voters(lane) == wave.lanes[lane].group; }
LaneResult callers(const Wave& wave, int lane) { return wave.lanes[lane].group; }
LaneResult match_any(const Wave& wave, int lane) { return wave.matches(lane); }

LaneResult agreed(const Wave& wave, int lane) {
  return wave.matches(lane) == wave.lanes[lane].group;
}

LaneResult match_all(const Wave& wave, int lane) {
  return agreed(wave, lane) == 1 ? wave.lanes[lane].group : 0;
}

struct Row {
  const char* promise;
  const char* function;
  LaneResult (*want)(const Wave&, int);
  const char* result = "";  // where it is not the returned value
};

Callers callers_of(std::string_view function) {
  return function.ends_with("_sync") ? Callers::several_groups : Callers::one_group;
}

constexpr std::array<Row, 8> kVotes{{
    {"AllNeedsEveryCaller", "__all", all},
    {"AnyNeedsOneCaller", "__any", any},
    {"BallotHasABitForEachTrueCaller", "__ballot", ballot},
    {"Ballot64HasABitForEachTrueCaller", "__ballot64", ballot},
    {"AllSyncNeedsEveryLaneOfTheMask", "__all_sync", all},
    {"AnySyncNeedsOneLaneOfTheMask", "__any_sync", any},
    {"BallotSyncHasABitForEachTrueLaneOfTheMask", "__ballot_sync", ballot},
    {"ActiveMaskHasABitForEachCaller", "__activemask", callers},
}};

CONFORMANCE_TABLE(WaveVote) {
  for (const Row& row : kVotes) {
    add_test("WaveVote", row.promise, {covers(row.function)}, [=] {
      expect_lanes(row.function, callers_of(row.function), fill_predicates, row.want);
    });
  }
}

constexpr std::array<Row, 6> kMatches{{
    {"AnyFindsEqualValues", "__match_any", match_any},
    {"AllGivesTheCallersIfTheyAgree", "__match_all", match_all},
    {"AllSaysWhetherTheyAgree", "__match_all", agreed, " predicate"},
    {"AnySyncFindsEqualValues", "__match_any_sync", match_any},
    {"AllSyncGivesTheMaskIfItAgrees", "__match_all_sync", match_all},
    {"AllSyncSaysWhetherItAgrees", "__match_all_sync", agreed, " predicate"},
}};

CONFORMANCE_TABLE(WaveMatch) {
  for (const Row& row : kMatches) {
    for (const LaneType type : kScalarLaneTypes) {
      const Level level = std::string_view(type.name) == "Int" ? Level::smoke : Level::standard;
      add_test("WaveMatch", fmt::format("{}_{}", row.promise, type.name),
               {covers(row.function), from_level(level)}, [=] {
                 expect_lanes(fmt::format("{}{} {}", row.function, row.result, type.name),
                              callers_of(row.function), fill_repeating_values(type.bytes),
                              row.want);
               });
    }
  }
}

// Whether a NaN matches anything is open, but the call must return, and other lanes must match.
// A release that gets this wrong leaves a kernel that never ends.
CONFORMANCE_TEST(WaveMatch, AnySyncReturnsWhenALaneHoldsNan, covers("__match_any_sync"),
                 from_level(Level::exhaustive), runs_alone("faults_device")) {
  constexpr std::uint64_t kNan = 0x7FC00000;
  const auto fill = [](const Wave& wave, Random& random) {
    fill_repeating_values(sizeof(float))(wave, random);
    wave.lanes[random.below(wave.lanes.size())].value = kNan;
  };
  expect_lanes("__match_any_sync Float", Callers::whole_block, fill,
               [](const Wave& wave, int lane) {
                 return wave.lanes[lane].value == kNan ? std::nullopt : match_any(wave, lane);
               });
}

}  // namespace
}  // namespace hipcts
