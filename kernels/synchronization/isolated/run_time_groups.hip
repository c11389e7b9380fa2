// Groups whose size or kind is not known to the compiler.
#include "kernels/synchronization/group_rows.h"

namespace hipcts::kernels {
namespace {

__device__ const cg::thread_group& as_base(const cg::thread_group& group) { return group; }

GROUP_KIND(Tile, cg::tiled_partition(cg::this_thread_block(), lane.width));
GROUP_KIND(TileOfTile,
           cg::tiled_partition(cg::tiled_partition(cg::this_thread_block(), warpSize), lane.width));
GROUP_KIND(Coalesced, as_base(cg::coalesced_threads()));

const bool kAdded = add_group<Tile, GroupSize, GroupRank>("RunTimeTile") &&
                    add_group<TileOfTile, GroupSize, GroupRank>("RunTimeTileOfTile") &&
                    add_group<Coalesced, GroupSize, GroupRank>("CoalescedAsThreadGroup");

}  // namespace
}  // namespace hipcts::kernels
