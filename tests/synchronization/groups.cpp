// Cooperative groups within one wave. Each member function is checked on each kind of group.
#include "common/check/lanes.h"
#include "common/harness.h"

namespace hipcts {
namespace {

// One thread's group.
struct Group {
  std::vector<const Lane*> members;  // by rank
  int rank = 0;
  int place_in_parent = 0;
  int parent_size = 0;
  int tile_size = 0;

  int size() const { return static_cast<int>(members.size()); }
  const Lane& own() const { return *members[rank]; }
  std::uint64_t everyone() const { return low_bits(size()); }

  // A rank outside the group stands for the thread's own.
  std::uint64_t value_at(int source) const {
    return members[source >= 0 && source < size() ? source : rank]->value;
  }

  std::uint64_t holders(std::uint64_t value) const {
    std::uint64_t ranks = 0;
    for (int i = 0; i < size(); ++i) ranks |= std::uint64_t{members[i]->value == value} << i;
    return ranks;
  }

  std::uint64_t voters() const { return everyone() & ~holders(0); }
  bool agrees() const { return holders(own().value) == everyone(); }
};

enum Forming : unsigned {
  kOfBlock = 1,  // otherwise of the lanes that call
  kTiled = 2,    // by Lane::width
  kSplit = 4,    // by Lane::side
  kRagged = 8,   // the block does not fill its last tile
};

struct Kind {
  std::string name;
  unsigned forming;
  std::vector<std::string> covered;
  std::vector<std::vector<std::string>> members;
  const char* library = nullptr;
};

// CUDA's cooperative_groups.h: threads with the same rank / size form a tile, so the last may be
// short.
Group group_of(unsigned forming, const Wave& wave, int index) {
  const Lane& lane = wave.lanes[index];
  const auto rank_in_wave = [&](int of) { return std::popcount(lane.group & low_bits(of)); };
  const bool of_block = (forming & kOfBlock) != 0;
  Group group;
  group.tile_size = (forming & kTiled) != 0 ? lane.width : wave.size;
  group.place_in_parent = rank_in_wave(index) + (of_block ? wave.first_thread : 0);
  group.parent_size = of_block ? wave.block_threads : std::popcount(lane.group);
  const int tile = rank_in_wave(index) / group.tile_size;
  for (int other = 0, rank = 0; other < std::ssize(wave.lanes); ++other) {
    if (!has_lane(lane.group, other) || rank++ / group.tile_size != tile) continue;
    if ((forming & kSplit) != 0 && wave.lanes[other].side != lane.side) continue;
    if (other == index) group.rank = group.size();
    group.members.push_back(&wave.lanes[other]);
  }
  return group;
}

struct Member {
  std::string name;
  const char* promise;
  std::uint64_t (*want)(const Group&);
  FillWave fill = keep_random_values;
};

std::vector<Member> all_members() {
  using G = const Group&;
  using Word = std::uint64_t;
  const FillWave repeating = fill_repeating_values(sizeof(Word));
  return {
      {"size", "CountsItsThreads", [](G g) -> Word { return g.size(); }},
      {"thread_rank", "RanksItsThreads", [](G g) -> Word { return g.rank; }},
      {"meta_group_size", "CountsTheGroupsOfItsParent",
       [](G g) -> Word { return (g.parent_size + g.tile_size - 1) / g.tile_size; }},
      {"meta_group_rank", "HasARankInItsParent",
       [](G g) -> Word { return g.place_in_parent / g.tile_size; }},
      {"shfl", "ShufflesFromARank", [](G g) { return g.value_at(g.own().operand); }},
      {"shfl_up", "ShufflesUp", [](G g) { return g.value_at(g.rank - g.own().operand); }},
      {"shfl_down", "ShufflesDown", [](G g) { return g.value_at(g.rank + g.own().operand); }},
      {"shfl_xor", "ShufflesByXor", [](G g) { return g.value_at(g.rank ^ g.own().operand); }},
      {"ballot", "BallotHasABitForEachTrueRank", [](G g) { return g.voters(); }, fill_predicates},
      {"any", "AnyNeedsOneThread", [](G g) -> Word { return g.voters() != 0; }, fill_predicates},
      {"all", "AllNeedsEveryThread", [](G g) -> Word { return g.voters() == g.everyone(); },
       fill_predicates},
      {"match_any", "MatchAnyFindsEqualValues", [](G g) { return g.holders(g.own().value); },
       repeating},
      {"match_all", "MatchAllGivesEveryRankIfTheyAgree",
       [](G g) { return g.agrees() ? g.everyone() : 0; }, repeating},
      {"match_all predicate", "MatchAllSaysWhetherTheyAgree",
       [](G g) -> Word { return g.agrees(); }, repeating},
  };
}

std::vector<Kind> all_kinds() {
  using Names = std::vector<std::string>;
  const Names basic{"size", "thread_rank"};
  const Names meta{"meta_group_size", "meta_group_rank"};
  const Names shuffles{"shfl", "shfl_up", "shfl_down"};
  const Names votes{"ballot", "any", "all", "match_any", "match_all", "match_all predicate"};
  const Names tile{"tiled_partition", "thread_block_tile"};
  const Names base{"tiled_partition", "thread_group", "tiled_group"};
  const char* const run_time = "synchronization/run_time_groups";
  return {
      {"Tile", kOfBlock | kTiled, tile, {basic, meta, shuffles, votes, {"shfl_xor"}}},
      {"TypedTile", kOfBlock | kTiled, tile, {basic, meta}, "synchronization/typed_tiles"},
      {"TileOfTile", kOfBlock | kTiled, tile, {basic}, "synchronization/nested_tiles"},
      {"RunTimeTile", kOfBlock | kTiled | kRagged, base, {basic}, run_time},
      {"RunTimeTileOfTile", kOfBlock | kTiled, base, {basic}, run_time},
      {"SplitTile", kOfBlock | kTiled | kSplit, {"binary_partition"}, {basic}},
      {"CoalescedGroup",
       0,
       {"coalesced_threads", "coalesced_group"},
       {basic, meta, shuffles, votes}},
      {"CoalescedAsThreadGroup", 0, {"thread_group"}, {basic}, run_time},
      {"CoalescedTile", kTiled, {"tiled_partition", "coalesced_group"}, {basic, meta, shuffles}},
      {"SplitCoalescedGroup", kSplit, {"binary_partition"}, {basic, {"shfl", "ballot"}}},
  };
}

Callers callers_for(unsigned forming) {
  if ((forming & kOfBlock) == 0) return Callers::one_group;
  return (forming & kRagged) != 0 ? Callers::ragged_block : Callers::whole_block;
}

void check(const Kind& kind, const Member& member) {
  if (kind.library != nullptr) load_isolated(kind.library);
  const auto fill = [&](const Wave& wave, Random& random) {
    member.fill(wave, random);
    for (Lane& lane : wave.lanes) lane.side = static_cast<int>(random.below(2));
    for (int index = 0; member.name.starts_with("shfl") && index < std::ssize(wave.lanes);
         ++index) {
      if (wave.lanes[index].group == 0) continue;
      wave.lanes[index].operand =
          static_cast<int>(random.below(group_of(kind.forming, wave, index).size()));
    }
  };
  expect_lanes(kind.name + " " + member.name, callers_for(kind.forming), fill,
               [&](const Wave& wave, int index) {
                 return member.want(group_of(kind.forming, wave, index));
               });
}

CONFORMANCE_TABLE(WaveGroup) {
  const std::vector<Member> members = all_members();
  for (const Kind& kind : all_kinds()) {
    for (const auto& names : kind.members) {
      for (const std::string& name : names) {
        const Member& member = *std::ranges::find(members, name, &Member::name);
        add_test(
            kind.name, member.promise,
            {covers_all(kind.covered), from_level(name == "size" ? Level::smoke : Level::standard)},
            [=] { check(kind, member); });
      }
    }
  }
}

}  // namespace
}  // namespace hipcts
