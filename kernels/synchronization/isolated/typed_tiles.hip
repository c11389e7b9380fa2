// Tiles whose type names their parent, as tiled_partition returns them.
#include "kernels/synchronization/group_rows.h"

namespace hipcts::kernels {
namespace {

TILED_GROUP_KIND(Tile, cg::tiled_partition<Width>(cg::this_thread_block()));

const bool kAdded = add_partition<Tile>("TypedTile");

}  // namespace
}  // namespace hipcts::kernels
