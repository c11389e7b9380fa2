#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/synchronization/barriers.h"

namespace hipcts {
namespace {

const Citation kFences = hip_manual("HIP C++ language extensions, Memory fence instructions");

constexpr unsigned kFenceBlock = 256;

// The last thread to increment a group's counter must see every value, as each was written before
// a fence.
void check_fence(const std::string& fence, unsigned blocks, unsigned groups, unsigned group_size) {
  const auto kernel = find_kernel<kernels::FenceArguments>(fence);
  const unsigned threads = blocks * kFenceBlock;
  const Buffer<unsigned> slots(threads);
  const Buffer<unsigned> collected(threads);
  for (int round = 0; round < by_level(1, 4, 1000); ++round) {
    const auto values = random_values<unsigned>(threads, round);
    const Buffer<unsigned> values_on_device(values);
    const Buffer<unsigned> counters(std::vector<unsigned>(threads / group_size));
    launch(kernel, {blocks, kFenceBlock},
           {values_on_device.data(), slots.data(), counters.data(), collected.data(), groups,
            group_size});
    if (!expect_values("values written before " + fence, collected.read(), values)) return;
  }
}

CONFORMANCE_TEST(
    Fence, OrdersWritesWithinABlock, covers("__threadfence_block"),
    promises("The block sees a write before __threadfence_block no later than an atomic after it.",
             kFences)) {
  check_fence("__threadfence_block", by_level(4, 16, 1024), kFenceBlock / 8, 8);
}

CONFORMANCE_TEST(
    Fence, OrdersWritesAcrossBlocks, covers("__threadfence"),
    promises("Other blocks see a write before __threadfence no later than an atomic after it.",
             kFences)) {
  const unsigned blocks = by_level(4, 32, 1024);
  check_fence("__threadfence", blocks, kFenceBlock, blocks);
}

CONFORMANCE_TEST(Fence, OrdersWritesBetweenARunningKernelAndTheHost, covers("__threadfence_system"),
                 promises("With __threadfence_system, the host and a running kernel see each "
                          "other's writes in order.",
                          kFences)) {
  constexpr unsigned kHostAdds = 1000;
  const unsigned turns = 2 * by_level(4, 16, 2000);
  const Buffer<kernels::HostExchange> buffer(std::vector<kernels::HostExchange>(1),
                                             MemoryKind::pinned);
  kernels::HostExchange& shared = *buffer.host();
  const std::atomic_ref turn(shared.turn);
  launch(kernels::take_turns_with_host, {1, 1}, buffer.data(), turns);
  std::vector<unsigned> seen;
  for (unsigned mine = 1; mine < turns; mine += 2) {
    if (!eventually([&] { return turn == mine; }))
      throw Failure("the kernel did not take its turn");
    for (unsigned& word : shared.words) seen.push_back(std::exchange(word, word + kHostAdds));
    turn = mine + 1;
  }
  expect_each("words written before __threadfence_system", seen,
              [](std::size_t i) { return i / kernels::kHostExchangeWords * (kHostAdds + 1) + 1; });
}

}  // namespace
}  // namespace hipcts
