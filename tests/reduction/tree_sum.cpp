#include "tests/reduction/tree_sum.h"

namespace hipcts {
namespace {

Summand tree_sum_on_cpu(std::span<const Summand> values) {
  if (values.size() <= 1) return values.empty() ? 0 : values[0];
  const std::size_t half = values.size() / 2;
  return tree_sum_on_cpu(values.first(half)) + tree_sum_on_cpu(values.subspan(half));
}

}  // namespace

// With blocks of 2, the rounds' results add up to the count and one more for each round.
TreeSum::TreeSum(hipStream_t stream, std::size_t most_values, unsigned block)
    : stream_(stream), block_(block), partial_sums_(2 * most_values / block + 64) {}

void TreeSum::enqueue(Executor executor, std::span<const Summand> values, Summand* result) {
  if (executor == Executor::gpu) return enqueue_on_gpu(values, result);

  constexpr auto kRun = [](void* data) {
    const auto* task = static_cast<const HostTask*>(data);
    *task->result = tree_sum_on_cpu(task->values);
  };
  HostTask* task = &host_tasks_.emplace_back(HostTask{values, result});
  if (executor == Executor::host_function) {
    REQUIRE_EXPORTED(hipLaunchHostFunc);
    REQUIRE_HIP(hipLaunchHostFunc(stream_, kRun, task));
  } else {
    const auto callback = [](hipStream_t, hipError_t, void* data) { decltype(kRun)()(data); };
    REQUIRE_HIP(hipStreamAddCallback(stream_, callback, task, 0));
  }
}

void TreeSum::enqueue_on_gpu(std::span<const Summand> values, Summand* result) const {
  Summand* scratch = partial_sums_.data();
  for (;;) {
    const auto count = static_cast<unsigned>(values.size());
    const unsigned blocks = std::max(1U, (count + block_ - 1) / block_);
    launch(kernel_, {blocks, block_, block_ * sizeof(Summand), stream_},
           blocks == 1 ? result : scratch, values.data(), count);
    if (blocks == 1) return;
    values = {scratch, blocks};
    scratch += blocks;
  }
}

}  // namespace hipcts
