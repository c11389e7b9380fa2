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

enum HowFormed : unsigned {
  kOfCallers = 0,
  kOfBlock = 1,
  kTiled = 2,          // by Lane::width
  kSplit = 4,          // by Lane::side
  kShortLastTile = 8,  // the block does not fill its last tile
};

struct Kind {
  std::string name;
  const char* description;
  unsigned formed;
  std::vector<std::string> covered;
  std::vector<std::vector<std::string>> members;
  const char* library = nullptr;
};

// CUDA's cooperative_groups.h: threads with the same rank / size form a tile, so the last may be
// short.
Group group_of(unsigned formed, const Wave& wave, int index) {
  const Lane& lane = wave.lanes[index];
  const auto rank_in_wave = [&](int of) { return std::popcount(lane.group & low_bits(of)); };
  const bool of_block = (formed & kOfBlock) != 0;
  Group group;
  group.tile_size = (formed & kTiled) != 0 ? lane.width : wave.size;
  group.place_in_parent = rank_in_wave(index) + (of_block ? wave.first_thread : 0);
  group.parent_size = of_block ? wave.block_threads : std::popcount(lane.group);
  const int tile = rank_in_wave(index) / group.tile_size;
  for (int other = 0, rank = 0; other < std::ssize(wave.lanes); ++other) {
    if (!has_lane(lane.group, other) || rank++ / group.tile_size != tile) continue;
    if ((formed & kSplit) != 0 && wave.lanes[other].side != lane.side) continue;
    if (other == index) group.rank = group.size();
    group.members.push_back(&wave.lanes[other]);
  }
  return group;
}

struct Member {
  RowName name;
  const char* test;
  const char* promise;  // follows "In <kind of group>, "
  std::uint64_t (*want)(const Group&);
  DrawInputs draw_inputs = keep_random_values;
};

std::vector<Member> all_members() {
  using G = const Group&;
  using Word = std::uint64_t;
  const DrawInputs repeating = draw_repeating_values(sizeof(Word));
  return {
      {"size", "CountsItsThreads", "size() is the number of its threads",
       [](G g) -> Word { return g.size(); }},
      {"thread_rank", "RanksItsThreads",
       "thread_rank() counts its threads in the order of their lanes",
       [](G g) -> Word { return g.rank; }},
      {"meta_group_size", "CountsTheGroupsOfItsParent",
       "meta_group_size() is the number of groups made from the parent",
       [](G g) -> Word { return (g.parent_size + g.tile_size - 1) / g.tile_size; }},
      {"meta_group_rank", "HasARankInItsParent",
       "meta_group_rank() is its place among the groups of the parent",
       [](G g) -> Word { return g.place_in_parent / g.tile_size; }},
      {"shfl", "ShufflesFromARank", "shfl() gives the value of the thread with the given rank",
       [](G g) { return g.value_at(g.own().operand); }},
      {"shfl_up", "ShufflesUp",
       "shfl_up() reads a lower rank, or the caller's own value if there is none",
       [](G g) { return g.value_at(g.rank - g.own().operand); }},
      {"shfl_down", "ShufflesDown",
       "shfl_down() reads a higher rank, or the caller's own value if there is none",
       [](G g) { return g.value_at(g.rank + g.own().operand); }},
      {"shfl_xor", "ShufflesByXor", "shfl_xor() reads the rank that is the caller's XOR the mask",
       [](G g) { return g.value_at(g.rank ^ g.own().operand); }},
      {"ballot", "BallotHasABitForEachTrueRank",
       "ballot() sets bit n just if the predicate of rank n is non-zero",
       [](G g) { return g.voters(); }, draw_predicates},
      {"any", "AnyNeedsOneThread", "any() is 1 if one of its predicates is non-zero, else 0",
       [](G g) -> Word { return g.voters() != 0; }, draw_predicates},
      {"all", "AllNeedsEveryThread", "all() is 1 if all of its predicates are non-zero, else 0",
       [](G g) -> Word { return g.voters() == g.everyone(); }, draw_predicates},
      {"match_any", "MatchAnyFindsEqualValues",
       "match_any() gives the ranks that hold the caller's value",
       [](G g) { return g.holders(g.own().value); }, repeating},
      {"match_all", "MatchAllGivesEveryRankIfTheyAgree",
       "match_all() gives all ranks if their values are equal, else 0",
       [](G g) { return g.agrees() ? g.everyone() : 0; }, repeating},
      {"match_all predicate", "MatchAllSaysWhetherTheyAgree",
       "match_all() sets its predicate to whether all values are equal",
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
      {"Tile",
       "a thread_block_tile<N>",
       kOfBlock | kTiled,
       tile,
       {basic, meta, shuffles, votes, {"shfl_xor"}}},
      {"TypedTile",
       "a thread_block_tile<N, thread_block>",
       kOfBlock | kTiled,
       tile,
       {basic, meta},
       "synchronization/typed_tiles"},
      {"TileOfTile",
       "a tile of a thread_block_tile",
       kOfBlock | kTiled,
       tile,
       {basic},
       "synchronization/nested_tiles"},
      {"RunTimeTile",
       "a tile of run-time size",
       kOfBlock | kTiled | kShortLastTile,
       base,
       {basic},
       run_time},
      {"RunTimeTileOfTile",
       "a run-time tile of a tile",
       kOfBlock | kTiled,
       base,
       {basic},
       run_time},
      {"SplitTile",
       "a binary_partition of a tile",
       kOfBlock | kTiled | kSplit,
       {"binary_partition"},
       {basic}},
      {"CoalescedGroup",
       "coalesced_threads()",
       kOfCallers,
       {"coalesced_threads", "coalesced_group"},
       {basic, meta, shuffles, votes}},
      {"CoalescedAsThreadGroup",
       "coalesced_threads() as a thread_group",
       kOfCallers,
       {"thread_group"},
       {basic},
       run_time},
      {"CoalescedTile",
       "a tile of a coalesced_group",
       kOfCallers | kTiled,
       {"tiled_partition", "coalesced_group"},
       {basic, meta, shuffles}},
      {"SplitCoalescedGroup",
       "a binary_partition of a coalesced_group",
       kOfCallers | kSplit,
       {"binary_partition"},
       {basic, {"shfl", "ballot"}}},
  };
}

Callers callers_for(unsigned formed) {
  if ((formed & kOfBlock) == 0) return Callers::one_group;
  return (formed & kShortLastTile) != 0 ? Callers::partial_wave : Callers::whole_block;
}

void check(const Kind& kind, const Member& member) {
  if (kind.library != nullptr) load_isolated(kind.library);
  const auto draw_inputs = [&](const Wave& wave, Random& random) {
    member.draw_inputs(wave, random);
    for (Lane& lane : wave.lanes) lane.side = static_cast<int>(random.below(2));
    for (int index = 0; member.name.starts_with("shfl") && index < std::ssize(wave.lanes);
         ++index) {
      if (wave.lanes[index].group == 0) continue;
      wave.lanes[index].operand =
          static_cast<int>(random.below(group_of(kind.formed, wave, index).size()));
    }
  };
  expect_lanes(
      kind.name + " " + member.name, callers_for(kind.formed), draw_inputs,
      [&](const Wave& wave, int index) { return member.want(group_of(kind.formed, wave, index)); });
}

CONFORMANCE_TABLE(WaveGroup) {
  // HIP's comments have shfl_up and shfl_down wrap round, and give no order of ranks.
  const Citation written_in = hip_api("Cooperative Groups") + cuda_guide("Cooperative Groups");
  const std::vector<Member> members = all_members();
  for (const Kind& kind : all_kinds()) {
    for (const auto& names : kind.members) {
      for (const std::string& name : names) {
        const Member& member =
            *std::ranges::find_if(members, [&](const Member& row) { return row.name == name; });
        add_test(
            kind.name, member.test,
            {covers_all(kind.covered), from_level(name == "size" ? Level::smoke : Level::standard),
             from_row(member.name),
             promises(fmt::format("In {}, {}.", kind.description, member.promise), written_in)},
            [=] { check(kind, member); });
      }
    }
  }
}

}  // namespace
}  // namespace hipcts
