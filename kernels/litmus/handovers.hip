#include "common/device/named_kernel.h"
#include "common/device/parallel_features.h"
#include "kernels/litmus/delay.h"
#include "kernels/litmus/handovers.h"

// In HIP 5.2 this compiles only after hip_runtime.h.
#include <hip/hip_cooperative_groups.h>

namespace hipcts::kernels::litmus {
namespace {

namespace cg = cooperative_groups;

__device__ unsigned* slot_of(const Handover& handover, unsigned thread) {
  return handover.slots + thread * kSlotWords;
}

// Each lane's is in another block.
__device__ unsigned partner_in_grid() {
  return (blockIdx.x + 1 + threadIdx.x % (gridDim.x - 1)) % gridDim.x * blockDim.x + threadIdx.x;
}

// Leaves the partner's line in this thread's caches.
__device__ void write_message(const Handover& handover, unsigned partner) {
  delay(handover.stress, slot_of(handover, partner)[1] % 2);
  *slot_of(handover, global_index()) = handover.message;
  keep_program_order();
}

template <class Barrier>
__global__ void hand_over(Handover handover) {
  const unsigned partner = Barrier::partner();
  write_message(handover, partner);
  if (handover.is_ordered) Barrier::wait();
  keep_program_order();
  handover.seen[global_index()] = *slot_of(handover, partner);
}

template <class Barrier>
__global__ void hand_over_in_shared_memory(Handover handover) {
  __shared__ unsigned slots[kHandoverBlock];
  slots[threadIdx.x] = handover.message - 1;
  __syncthreads();
  delay(handover.stress, 0);
  slots[threadIdx.x] = handover.message;
  keep_program_order();
  if (handover.is_ordered) Barrier::wait();
  keep_program_order();
  handover.seen[global_index()] = slots[Barrier::partner() % kHandoverBlock];
}

#define BARRIER(Name, partner_thread, ...)                          \
  struct Name {                                                     \
    __device__ static unsigned partner() { return partner_thread; } \
    __device__ static void wait() { __VA_ARGS__; }                  \
  }

BARRIER(Syncthreads, global_index() ^ (kHandoverBlock - 1), __syncthreads());
BARRIER(SyncthreadsCount, Syncthreads::partner(), static_cast<void>(__syncthreads_count(1)));
BARRIER(BlockSync, Syncthreads::partner(), cg::this_thread_block().sync());
BARRIER(TileSync, global_index() ^ (kHandoverTile - 1),
        cg::tiled_partition(cg::this_thread_block(), kHandoverTile).sync());
BARRIER(GridSync, partner_in_grid(), cg::this_grid().sync());

// The last block to arrive reads for all. One thread's fences stand for its whole block.
__global__ void hand_over_to_last_block(Handover handover) {
  __shared__ bool is_last;
  write_message(handover, partner_in_grid());
  __syncthreads();
  if (threadIdx.x == 0) {
    if (handover.is_ordered) __threadfence();
    is_last = atomicInc(handover.arrivals, gridDim.x - 1) == gridDim.x - 1;
    if (handover.is_ordered) __threadfence();
  }
  __syncthreads();
  if (!is_last) return;
  for (unsigned i = threadIdx.x; i < gridDim.x * blockDim.x; i += blockDim.x) {
    handover.seen[i] = *slot_of(handover, i);
  }
}

template <class Barrier>
bool add_barrier(const std::string& name) {
  return add_kernel("hand over by " + name, hand_over<Barrier>) &&
         add_kernel("hand over in shared memory by " + name, hand_over_in_shared_memory<Barrier>);
}

const bool kAdded = add_barrier<Syncthreads>("__syncthreads") &&
                    add_barrier<SyncthreadsCount>("__syncthreads_count") &&
                    add_barrier<BlockSync>("thread_block::sync") &&
                    add_barrier<TileSync>("thread_group::sync") &&
                    add_kernel("hand over by grid_group::sync", hand_over<GridSync>) &&
                    add_kernel("hand over by __threadfence", hand_over_to_last_block);

#if HIPCTS_HAS_SYNCWARP
BARRIER(Syncwarp, global_index() ^ 31, __syncwarp());
const bool kSyncwarpAdded = add_barrier<Syncwarp>("__syncwarp");
#else
LEFT_OUT_KERNELS("hand over* by __syncwarp");
#endif

}  // namespace

__global__ void write_messages(Handover handover) { write_message(handover, partner_in_grid()); }

__global__ void read_messages(Handover handover) {
  handover.seen[global_index()] = *slot_of(handover, partner_in_grid());
}

}  // namespace hipcts::kernels::litmus
