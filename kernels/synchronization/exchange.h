#pragma once

#include "common/device/position_function.h"
#include "kernels/synchronization/barriers.h"

// The kernel with which every barrier is tested.
namespace hipcts::kernels {

// Lets other waves run ahead, if nothing stops them.
inline __device__ void delay_some_waves(unsigned round) {
  if ((rank_in_grid() / 64 + round) % 3 != 0) return;
  for (int pauses = 0; pauses < 4; ++pauses) pause_briefly();
}

template <typename Barrier>
__device__ __forceinline__ unsigned exchange_through(unsigned* mine, const unsigned* sources,
                                                     unsigned value) {
#pragma unroll 1
  for (unsigned round = 0; round < kExchangeRounds; ++round) {
    delay_some_waves(round);
    *mine = value;
    Barrier::wait();
    delay_some_waves(round + 1);
    value = 3 * value + *sources;
    Barrier::wait();
  }
  return value;
}

template <typename Barrier>
__global__ void __launch_bounds__(kLargestBlock) exchange(ExchangeArguments arguments) {
  __shared__ unsigned shared[kLargestBlock];
  const unsigned thread = arguments.first_thread + rank_in_grid();
  const unsigned source = arguments.sources[thread];
  unsigned& value = arguments.values[thread];
  if (unsigned* const global = arguments.slots) {
    value = exchange_through<Barrier>(global + thread, global + source, value);
  } else {
    value = exchange_through<Barrier>(shared + rank_in_block(),
                                      shared + source % threads_in_block(), value);
  }
}

#define BARRIER(Row, name, ...)                    \
  struct Row {                                     \
    static __device__ void wait() { __VA_ARGS__; } \
  };                                               \
  const bool k##Row##Added = add_kernel("wait " name, exchange<Row>)

}  // namespace hipcts::kernels
