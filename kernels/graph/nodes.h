#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts::kernels {

inline constexpr unsigned kGraphSymbolBytes = 4096;

// What HIP_SYMBOL gives for one of two device arrays of kGraphSymbolBytes.
const void* graph_symbol(int index);

// Takes no arguments. Adds one to the first word of graph_symbol(0).
__global__ void bump_graph_symbol();

// Stores the grid's size, the block's size, and the sum 1 + ... + `shared_words`, whose terms pass
// through dynamic shared memory.
__global__ void describe_launch(unsigned* seven_words, unsigned shared_words);

// Where the nodes of a graph note that they ran, and which others had by then.
struct RunLog {
  static constexpr unsigned kSlots = 32;

  unsigned runs[kSlots] = {};
  unsigned runs_seen[kSlots][kSlots] = {};
};

// Lives in coherent host memory.
struct KernelHold {
  unsigned held_slot = RunLog::kSlots;
  unsigned holding = 0;
};

// Waits while `slot` is the held slot, notes what has run, and then counts itself.
__global__ void log_run(RunLog* log, KernelHold* hold, unsigned slot);

}  // namespace hipcts::kernels
