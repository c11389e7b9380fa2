#include "common/device/portability.h"
#include "kernels/graph/nodes.h"

namespace hipcts::kernels {

__device__ unsigned first_graph_symbol[kGraphSymbolBytes / sizeof(unsigned)];
__device__ unsigned second_graph_symbol[kGraphSymbolBytes / sizeof(unsigned)];

const void* graph_symbol(int index) {
  return index == 0 ? first_graph_symbol : second_graph_symbol;
}

__global__ void bump_graph_symbol() { ++first_graph_symbol[0]; }

__global__ void describe_launch(unsigned* seven_words, unsigned shared_words) {
  extern __shared__ unsigned dynamic_words[];
  if (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.x + blockIdx.y + blockIdx.z != 0) return;
  volatile unsigned* terms = dynamic_words;
  for (unsigned i = 0; i < shared_words; ++i) terms[i] = i + 1;
  unsigned sum = 0;
  for (unsigned i = 0; i < shared_words; ++i) sum += terms[i];
  const unsigned words[] = {gridDim.x,  gridDim.y,  gridDim.z, blockDim.x,
                            blockDim.y, blockDim.z, sum};
  for (const unsigned word : words) *seven_words++ = word;
}

__global__ void log_run(RunLog* log, KernelHold* hold, unsigned slot) {
  // The host lets go long before this.
  constexpr unsigned kMostPolls = 1U << 28;
  volatile KernelHold& host = *hold;
  for (unsigned polls = 0; host.held_slot == slot && polls < kMostPolls; ++polls) {
    host.holding = 1;
    __threadfence_system();
    pause_briefly();
  }
  volatile RunLog& shared = *log;
  for (unsigned i = 0; i < RunLog::kSlots; ++i) shared.runs_seen[slot][i] = shared.runs[i];
  __threadfence_system();
  shared.runs[slot] = shared.runs[slot] + 1;
  __threadfence_system();
}

}  // namespace hipcts::kernels
