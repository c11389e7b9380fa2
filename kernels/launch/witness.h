#pragma once

#include <hip/hip_runtime_api.h>

// Kernels that tell how they were launched. The module "launch/witness" has them too.
namespace hipcts::kernels {

// Each thread stores one at its rank in the grid.
struct Testimony {
  unsigned word_plus_rank;
  unsigned block_size[3];
  unsigned grid_size[3];
};

// `*word` travels through the last of `shared_words` words of dynamic shared memory, if any.
using Witness = void(Testimony* out, unsigned* word, unsigned shared_words);

inline constexpr int kWitnessLaunchBound = 128;
inline constexpr int kStaticSharedBytes = 20 * 1024;
inline constexpr int kStackBytes = 400;

extern "C" {
__global__ void witness_plain(Testimony* out, unsigned* word, unsigned shared_words);
__global__ void witness_bounded(Testimony* out, unsigned* word, unsigned shared_words);
__global__ void witness_with_shared(Testimony* out, unsigned* word, unsigned shared_words);
__global__ void witness_with_stack(Testimony* out, unsigned* word, unsigned shared_words);
// Each block adds one to `*word`, and waits a bounded time for the others before it testifies.
__global__ void witness_together(Testimony* out, unsigned* word, unsigned shared_words);
}

}  // namespace hipcts::kernels
