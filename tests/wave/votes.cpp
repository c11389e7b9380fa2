#include "common/check/lanes.h"
#include "common/harness.h"
#include "tests/wave/types.h"

namespace hipcts {
namespace {

const Citation kWarpVotes =
    hip_manual("HIP C++ language extensions, Warp vote and ballot functions");
const Citation kWarpMatches = hip_manual("HIP C++ language extensions, Warp match functions");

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
  RowName name;
  const char* function;
  LaneResult (*want)(const Wave&, int);
  const char* promise;      // follows the function's name
  const char* result = "";  // where it is not the returned value
};

Callers callers_of(std::string_view function) {
  return function.ends_with("_sync") ? Callers::several_groups : Callers::one_group;
}

const std::vector<Row> kVotes{
    {"AllNeedsEveryCaller", "__all", all,
     "is 1 if the predicate of every active lane is non-zero, else 0"},
    {"AnyNeedsOneCaller", "__any", any,
     "is 1 if the predicate of an active lane is non-zero, else 0"},
    {"BallotHasABitForEachTrueCaller", "__ballot", ballot,
     "sets the bits of just the active lanes with a non-zero predicate"},
    {"Ballot64HasABitForEachTrueCaller", "__ballot64", ballot,
     "sets the bits of just the active lanes with a non-zero predicate"},
    {"AllSyncNeedsEveryLaneOfTheMask", "__all_sync", all,
     "is 1 if the predicate of every lane in the mask is non-zero, else 0"},
    {"AnySyncNeedsOneLaneOfTheMask", "__any_sync", any,
     "is 1 if the predicate of a lane in the mask is non-zero, else 0"},
    {"BallotSyncHasABitForEachTrueLaneOfTheMask", "__ballot_sync", ballot,
     "sets the bits of just the mask's lanes with a non-zero predicate"},
    {"ActiveMaskHasABitForEachCaller", "__activemask", callers,
     "sets the bits of just the lanes that took the branch to it"},
};

CONFORMANCE_TABLE(WaveVote) {
  for (const Row& row : kVotes) {
    const Citation written_in = std::string_view(row.function) == "__ballot64"
                                    ? document("no document; __ballot, of which it is another name")
                                    : kWarpVotes;
    add_test(
        "WaveVote", row.name,
        {covers(row.function), from_row(row.name),
         promises(fmt::format("{} {}.", row.function, row.promise), written_in)},
        [=] { expect_lanes(row.function, callers_of(row.function), draw_predicates, row.want); });
  }
}

const std::vector<Row> kMatches{
    {"AnyFindsEqualValues", "__match_any", match_any,
     "gives the active lanes that hold the caller's value"},
    {"AllGivesTheCallersIfTheyAgree", "__match_all", match_all,
     "gives the active lanes if all hold one value, else 0"},
    {"AllSaysWhetherTheyAgree", "__match_all", agreed,
     "sets its predicate to whether all active lanes hold one value", " predicate"},
    {"AnySyncFindsEqualValues", "__match_any_sync", match_any,
     "gives the mask's lanes that hold the caller's value"},
    {"AllSyncGivesTheMaskIfItAgrees", "__match_all_sync", match_all,
     "gives the mask if all of its lanes hold one value, else 0"},
    {"AllSyncSaysWhetherItAgrees", "__match_all_sync", agreed,
     "sets its predicate to whether the mask's lanes hold one value", " predicate"},
};

CONFORMANCE_TABLE(WaveMatch) {
  for (const Row& row : kMatches) {
    for (const LaneType type : kScalarLaneTypes) {
      const Level level = std::string_view(type.name) == "Int" ? Level::smoke : Level::standard;
      add_test("WaveMatch", row.name + "_" + type.name,
               {covers(row.function), from_level(level), from_row(row.name),
                promises(fmt::format("{} {}.", row.function, row.promise), kWarpMatches)},
               [=] {
                 expect_lanes(fmt::format("{}{} {}", row.function, row.result, type.name),
                              callers_of(row.function), draw_repeating_values(type.bytes),
                              row.want);
               });
    }
  }
}

// Whether a NaN matches anything is open. A release that gets this wrong leaves a kernel that
// never ends.
CONFORMANCE_TEST(
    WaveMatch, AnySyncReturnsWhenALaneHoldsNan, covers("__match_any_sync"),
    from_level(Level::exhaustive), runs_alone("faults_device"),
    promises(
        "__match_any_sync returns when a lane holds NaN, and matches the other lanes as usual.",
        kWarpMatches)) {
  constexpr std::uint64_t kNan = 0x7FC00000;
  const auto draw_inputs = [](const Wave& wave, Random& random) {
    draw_repeating_values(sizeof(float))(wave, random);
    wave.lanes[random.below(wave.lanes.size())].value = kNan;
  };
  expect_lanes("__match_any_sync Float", Callers::whole_block, draw_inputs,
               [](const Wave& wave, int lane) {
                 return wave.lanes[lane].value == kNan ? std::nullopt : match_any(wave, lane);
               });
}

}  // namespace
}  // namespace hipcts
