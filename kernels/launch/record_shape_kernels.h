#pragma once

#include "common/device/parallel_features.h"
#include "kernels/launch/record_shape.h"

// Compiled twice: into the suite, and as a module.
// NOLINTBEGIN(misc-definitions-in-headers)
namespace hipcts::kernels {

__device__ inline unsigned pass_through(volatile unsigned* shared, unsigned word) {
  if (rank_in_block() == 0) *shared = word;
  __syncthreads();
  return *shared;
}

__device__ inline void store_record(ShapeRecord* out, unsigned word, unsigned shared_words) {
  extern __shared__ unsigned dynamic_words[];
  if (shared_words > 0) word = pass_through(&dynamic_words[shared_words - 1], word);
  out[rank_in_grid()] = {word + rank_in_grid(),
                         {blockDim.x, blockDim.y, blockDim.z},
                         {gridDim.x, gridDim.y, gridDim.z}};
}

extern "C" {

__global__ void record_shape(ShapeRecord* out, unsigned* word, unsigned shared_words) {
  store_record(out, *word, shared_words);
}

__global__ void record_nothing(ShapeRecord*, unsigned*, unsigned) {}

__global__ void __launch_bounds__(kRecordShapeLaunchBound)
    record_shape_with_launch_bounds(ShapeRecord* out, unsigned* word, unsigned shared_words) {
  store_record(out, *word, shared_words);
}

__global__ void record_shape_with_shared_memory(ShapeRecord* out, unsigned* word,
                                                unsigned shared_words) {
  constexpr unsigned kWords = kStaticSharedBytes / sizeof(unsigned);
  __shared__ unsigned words[kWords];
  store_record(out, pass_through(&words[*word % kWords], *word), shared_words);
}

__global__ void record_shape_with_stack(ShapeRecord* out, unsigned* word, unsigned shared_words) {
  constexpr unsigned kWords = kStackBytes / sizeof(unsigned);
  volatile unsigned words[kWords];
  words[*word % kWords] = *word;
  store_record(out, words[*word % kWords], shared_words);
}

__global__ void record_shape_after_all_blocks_start(ShapeRecord* out, unsigned* word,
                                                    unsigned shared_words) {
  constexpr unsigned kMostPolls = 1 << 22;
  if (rank_in_block() == 0) {
    const unsigned blocks = gridDim.x * gridDim.y * gridDim.z;
    atomicAdd(word, 1);
    for (unsigned polls = 0; atomicAdd(word, 0) < blocks && polls < kMostPolls; ++polls) {
      pause_briefly();
    }
  }
  __syncthreads();
  store_record(out, atomicAdd(word, 0), shared_words);
}

}  // extern "C"

}  // namespace hipcts::kernels
// NOLINTEND(misc-definitions-in-headers)
