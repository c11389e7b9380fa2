#include "kernels/synchronization/group_rows.h"

namespace hipcts::kernels {
namespace {

GROUP_MEMBER(Shuffle, "shfl", group.shfl(lane.value, lane.operand));
GROUP_MEMBER(ShuffleUp, "shfl_up", group.shfl_up(lane.value, lane.operand));
GROUP_MEMBER(ShuffleDown, "shfl_down", group.shfl_down(lane.value, lane.operand));
GROUP_MEMBER(ShuffleXor, "shfl_xor", group.shfl_xor(lane.value, lane.operand));
#if HIPCTS_HAS_GROUP_VOTES
GROUP_MEMBER(Ballot, "ballot", group.ballot(predicate_of(lane)));
GROUP_MEMBER(Any, "any", group.any(predicate_of(lane)));
GROUP_MEMBER(All, "all", group.all(predicate_of(lane)));
GROUP_MEMBER(MatchAny, "match_any", group.match_any(lane.value));
GROUP_MEMBER(MatchAll, "match_all", group.match_all(lane.value, agreed));
GROUP_MEMBER(Agreed, "match_all predicate",
             (static_cast<void>(group.match_all(lane.value, agreed)), agreed));
#endif

TILED_GROUP_KIND(Tile,
                 cg::thread_block_tile<Width>(cg::tiled_partition<Width>(cg::this_thread_block())));
GROUP_KIND(Coalesced, cg::coalesced_threads());
GROUP_KIND(CoalescedTile, cg::tiled_partition(cg::coalesced_threads(), lane.width));

template <typename Kind>
bool add_wave_group(const std::string& kind) {
  return add_partition<Kind>(kind) && add_group<Kind, Shuffle, ShuffleUp, ShuffleDown>(kind);
}

const bool kAdded = add_wave_group<Tile>("Tile") && add_group<Tile, ShuffleXor>("Tile") &&
                    add_wave_group<Coalesced>("CoalescedGroup") &&
                    add_wave_group<CoalescedTile>("CoalescedTile");

#if HIPCTS_HAS_GROUP_VOTES
TILED_GROUP_KIND(SplitTile,
                 cg::binary_partition(cg::tiled_partition<Width>(cg::this_thread_block()),
                                      lane.side != 0));
GROUP_KIND(SplitCoalesced, cg::binary_partition(cg::coalesced_threads(), lane.side != 0));

const bool kVotesAdded =
    add_group<Tile, Ballot, Any, All, MatchAny, MatchAll, Agreed>("Tile") &&
    add_group<Coalesced, Ballot, Any, All, MatchAny, MatchAll, Agreed>("CoalescedGroup") &&
    add_group<SplitTile, GroupSize, GroupRank>("SplitTile") &&
    add_group<SplitCoalesced, GroupSize, GroupRank, Shuffle, Ballot>("SplitCoalescedGroup");
#else
LEFT_OUT_KERNELS("@(Tile|CoalescedGroup) @(ballot|any|all|match_*)",
                 "Split@(Tile|CoalescedGroup) *");
#endif

}  // namespace
}  // namespace hipcts::kernels
