#pragma once

#include "common/harness.h"
#include "kernels/launch/calls.h"

namespace hipcts {

// A HIP call that counts the blocks of a kernel that a multiprocessor runs at once.
struct ActiveBlocksCall {
  const char* name;
  hipError_t (*count)(int* blocks, const kernels::OccupancyParameters&);
};

inline const ActiveBlocksCall kActiveBlocksCalls[] = {
    {.name = "hipOccupancyMaxActiveBlocksPerMultiprocessor",
     .count =
         [](int* blocks, const kernels::OccupancyParameters& p) {
           return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, address_of(p.kernel),
                                                               p.block_size, p.shared_bytes);
         }},
    {.name = "hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
     .count =
         [](int* blocks, const kernels::OccupancyParameters& p) {
           return hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
               blocks, address_of(p.kernel), p.block_size, p.shared_bytes,
               unsigned{hipOccupancyDefault});
         }},
    {.name = "hipModuleOccupancyMaxActiveBlocksPerMultiprocessor",
     .count =
         [](int* blocks, const kernels::OccupancyParameters& p) {
           return hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(blocks, p.function,
                                                                     p.block_size, p.shared_bytes);
         }},
    {.name = "hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags",
     .count = [](int* blocks, const kernels::OccupancyParameters& p) {
       return hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
           blocks, p.function, p.block_size, p.shared_bytes, hipOccupancyDefault);
     }}};

inline const ActiveBlocksCall& kMaxActiveBlocks = kActiveBlocksCalls[0];

}  // namespace hipcts
