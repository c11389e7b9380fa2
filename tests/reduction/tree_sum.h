#pragma once

#include <deque>
#include <span>

#include "common/harness.h"

namespace hipcts {

using Summand = std::int64_t;

// Where a sum runs: in a kernel from a module, or in one of HIP's two kinds of host task.
enum class Executor { gpu, stream_callback, host_function };

// Enqueues tree sums in a stream. Values and results are in mapped host memory, which both
// processors use in place at the same address.
class TreeSum {
 public:
  // `block` is a power of two. Scratch memory is made now, since allocating may wait for the
  // device.
  TreeSum(hipStream_t stream, std::size_t most_values, unsigned block = 256);

  void enqueue(Executor executor, std::span<const Summand> values, Summand* result);

 private:
  struct HostTask {
    std::span<const Summand> values;
    Summand* result;
  };

  void enqueue_on_gpu(std::span<const Summand> values, Summand* result) const;

  hipStream_t stream_;
  unsigned block_;
  Module module_{"reduction/tree_sum"};
  hipFunction_t kernel_ = module_.function("tree_sum");
  std::deque<HostTask> host_tasks_;
  Buffer<Summand> partial_sums_;
};

}  // namespace hipcts
