#pragma once

#include "common/device/portability.h"
#include "kernels/litmus/stress.h"

namespace hipcts::kernels::litmus {

// Keeps the compiler, and only the compiler, from moving accesses across it.
__device__ inline void keep_program_order() { asm volatile("" ::: "memory"); }

// Holds the wave for a seeded time, and `extra` accesses more, with traffic on a few busy lines.
__device__ inline void delay(const Stress& stress, unsigned extra) {
  unsigned noise = (global_index() / warpSize + stress.seed) * 0x9e3779b9U;
  noise = (noise ^ noise >> 15) * 0x85ebca6bU;
  volatile unsigned long long* const scratch = stress.scratch;
#pragma unroll 1
  for (unsigned left = (noise >> 16) % stress.longest_delay + extra; left > 0; --left) {
    const unsigned word = (stress.seed + (noise + left) % 4 * 520) % kScratchWords;
    scratch[word] = scratch[word] + 1;
  }
  keep_program_order();
}

}  // namespace hipcts::kernels::litmus
