#include "common/device/position_function.h"
#include "kernels/synchronization/barriers.h"
#include "kernels/synchronization/cooperative_groups_api.h"
#include "kernels/synchronization/exchange.h"

namespace hipcts::kernels {
namespace {

BARRIER(Syncthreads, "__syncthreads", __syncthreads());
BARRIER(Block, "thread_block", cg::this_thread_block().sync());
BARRIER(FreeSync, "sync", cg::sync(cg::this_thread_block()));
BARRIER(Base, "thread_group", static_cast<const cg::thread_group&>(cg::this_thread_block()).sync());
BARRIER(Tile, "thread_block_tile",
        cg::thread_block_tile<kExchangeTile>(
            cg::tiled_partition<kExchangeTile>(cg::this_thread_block()))
            .sync());
BARRIER(Tiled, "tiled_partition",
        cg::tiled_partition(cg::this_thread_block(), kExchangeTile).sync());
BARRIER(Grid, "grid_group", cg::this_grid().sync());
#if HIPCTS_HAS_SYNCWARP
BARRIER(Wave, "__syncwarp", __syncwarp());
#else
LEFT_OUT_KERNELS("wait __syncwarp");
#endif
#if HIPCTS_AMD
// On NVIDIA the threads of a wave may part, and then form other groups in each round.
BARRIER(Coalesced, "coalesced_group", cg::coalesced_threads().sync());
BARRIER(Grids, "multi_grid_group", cg::this_multi_grid().sync());
// __CLK_GLOBAL_MEM_FENCE, which older headers lack. Without it only shared memory is ordered.
constexpr int kGlobalFence = 2;
BARRIER(Flagged, "__barrier", __barrier(kGlobalFence | __CLK_LOCAL_MEM_FENCE));
BARRIER(WorkGroup, "__work_group_barrier",
        __work_group_barrier(kGlobalFence | HIPCTS_WORK_GROUP_BARRIER_ARGUMENTS));
// This one only waits, and orders no memory.
BARRIER(Named, "__named_sync", __threadfence_block(), __named_sync(HIPCTS_NAMED_SYNC_ARGUMENTS),
        __threadfence_block());
#else
LEFT_OUT_KERNELS(
    "wait @(coalesced_group|multi_grid_group|__barrier|__work_group_barrier|__named_sync)");
#endif

template <bool AcrossBlocks>
__device__ void fence() {
  AcrossBlocks ? __threadfence() : __threadfence_block();
}

template <bool AcrossBlocks>
__global__ void collect_after_fence(FenceArguments arguments) {
  const unsigned thread = rank_in_grid();
  const unsigned row = thread / (arguments.groups * arguments.group_size);
  const unsigned place = thread % arguments.groups;
  delay_some_waves(0);
  arguments.slots[thread] = arguments.values[thread];
  fence<AcrossBlocks>();
  const unsigned arrived = atomicAdd(&arguments.counters[row * arguments.groups + place], 1);
  if (arrived != arguments.group_size - 1) return;
  fence<AcrossBlocks>();
  for (unsigned member = 0; member < arguments.group_size; ++member) {
    const unsigned at = (row * arguments.group_size + member) * arguments.groups + place;
    arguments.collected[at] = arguments.slots[at];
  }
}

const bool kFencesAdded = add_kernel("__threadfence_block", collect_after_fence<false>) &&
                          add_kernel("__threadfence", collect_after_fence<true>);

POSITION_FUNCTION("thread_block::thread_index", cg::this_thread_block().thread_index());
POSITION_FUNCTION("thread_block::group_index", cg::this_thread_block().group_index());
POSITION_FUNCTION("thread_block::thread_rank", cg::this_thread_block().thread_rank());
POSITION_FUNCTION("thread_block::size", cg::this_thread_block().size());
POSITION_FUNCTION("thread_rank", cg::thread_rank(cg::this_thread_block()));
POSITION_FUNCTION("group_size", cg::group_size(cg::this_thread_block()));
POSITION_FUNCTION("grid_group::thread_rank", cg::this_grid().thread_rank());
POSITION_FUNCTION("grid_group::size", cg::this_grid().size());
POSITION_FUNCTION("grid_group::is_valid", cg::this_grid().is_valid());
#if HIPCTS_HAS_BLOCK_GROUP_DIM
POSITION_FUNCTION("thread_block::group_dim", cg::this_thread_block().group_dim());
#else
LEFT_OUT_KERNELS("thread_block::group_dim");
#endif
#if HIPCTS_HAS_GRID_GROUP_DIM
POSITION_FUNCTION("grid_group::group_dim", cg::this_grid().group_dim());
#else
LEFT_OUT_KERNELS("grid_group::group_dim");
#endif
#if HIPCTS_HAS_THIS_THREAD
POSITION_FUNCTION("this_thread size", cg::this_thread().size());
POSITION_FUNCTION("this_thread rank", cg::this_thread().thread_rank());
#else
LEFT_OUT_KERNELS("this_thread @(size|rank)");
#endif
#if HIPCTS_AMD
POSITION_FUNCTION("thread_block::is_valid", cg::this_thread_block().is_valid());
POSITION_FUNCTION("is_valid", cg::is_valid(cg::this_grid()));
POSITION_FUNCTION("multi_grid_group::thread_rank", cg::this_multi_grid().thread_rank());
POSITION_FUNCTION("multi_grid_group::size", cg::this_multi_grid().size());
POSITION_FUNCTION("multi_grid_group::grid_rank", cg::this_multi_grid().grid_rank());
POSITION_FUNCTION("multi_grid_group::num_grids", cg::this_multi_grid().num_grids());
POSITION_FUNCTION("multi_grid_group::is_valid", cg::this_multi_grid().is_valid());
#else
LEFT_OUT_KERNELS("?(thread_block::)is_valid", "multi_grid_group::*");
#endif

}  // namespace

__global__ void take_turns_with_host(HostExchange* shared, unsigned turns) {
  constexpr unsigned kMostPolls = 1U << 24;
  volatile unsigned& turn = shared->turn;
  for (unsigned mine = 0; mine < turns; mine += 2) {
    for (unsigned polls = 0; turn != mine; pause_briefly()) {
      if (++polls == kMostPolls) return;
    }
    __threadfence_system();
    for (unsigned& word : shared->words) ++word;
    __threadfence_system();
    turn = mine + 1;
  }
}

}  // namespace hipcts::kernels
