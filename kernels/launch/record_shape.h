#pragma once

#include <hip/hip_runtime_api.h>

// Kernels that record the shape that they were launched with. The module "launch/record_shape" has
// them too.
namespace hipcts::kernels {

// Each thread stores one at its rank in the grid.
struct ShapeRecord {
  unsigned word_plus_rank;
  unsigned block_size[3];
  unsigned grid_size[3];
};

// `*word` travels through the last of `shared_words` words of dynamic shared memory, if any.
using RecordShapeKernel = void(ShapeRecord* out, unsigned* word, unsigned shared_words);

inline constexpr int kRecordShapeLaunchBound = 128;
inline constexpr int kStaticSharedBytes = 20 * 1024;
inline constexpr int kStackBytes = 400;

extern "C" {
__global__ void record_shape(ShapeRecord* out, unsigned* word, unsigned shared_words);
// Empty, so that it takes few registers even without optimisation.
__global__ void record_nothing(ShapeRecord* out, unsigned* word, unsigned shared_words);
__global__ void record_shape_with_launch_bounds(ShapeRecord* out, unsigned* word,
                                                unsigned shared_words);
__global__ void record_shape_with_shared_memory(ShapeRecord* out, unsigned* word,
                                                unsigned shared_words);
__global__ void record_shape_with_stack(ShapeRecord* out, unsigned* word, unsigned shared_words);
// Each block adds one to `*word`, and waits a bounded time for the others before it records.
__global__ void record_shape_after_all_blocks_start(ShapeRecord* out, unsigned* word,
                                                    unsigned shared_words);
}

}  // namespace hipcts::kernels
