#include "kernels/synchronization/group_rows.h"

namespace hipcts::kernels {
namespace {

// A tile has to be smaller than its parent, so the widest is the parent itself.
template <unsigned Width>
__device__ auto tile_of_wave() {
  const auto wave = cg::tiled_partition<kWidestTile>(cg::this_thread_block());
  if constexpr (Width == kWidestTile) {
    return wave;
  } else {
    return cg::tiled_partition<Width>(wave);
  }
}

TILED_GROUP_KIND(TileOfTile, tile_of_wave<Width>());

const bool kAdded = add_group<TileOfTile, GroupSize, GroupRank>("TileOfTile");

}  // namespace
}  // namespace hipcts::kernels
