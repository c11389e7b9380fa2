// HIP's "Device-side dynamic global memory allocation".
#include "common/harness.h"
#include "common/hip/host_link.h"
#include "kernels/kernel_language/services.h"

namespace hipcts {
namespace {

// One kernel allocates and fills the blocks, and other threads of a second read and free them.
std::vector<kernels::Block> allocate_and_free(const std::vector<std::size_t>& sizes) {
  require_hostcall();
  std::vector<kernels::Block> blocks(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) blocks[i] = {poisoned<unsigned char*>(), sizes[i]};
  const auto count = static_cast<unsigned>(sizes.size());
  const Launch shape(count % 100 == 0 ? count / 100 : 1, count % 100 == 0 ? 100 : count);
  const Buffer<kernels::Block> there(blocks);
  const Buffer<unsigned> sums(count);
  launch(kernels::allocate_blocks, shape, there.data());
  launch(kernels::sum_and_free_blocks, shape, there.data(), count, sums.data());
  blocks = there.read();
  expect_each("sums of the blocks", sums.read(), [&](std::size_t reader) {
    const std::size_t owner = (reader + count - 1) % count;
    unsigned sum = 0;
    for (unsigned i = 0; blocks[owner].address != nullptr && i < sizes[owner]; ++i) {
      sum += static_cast<unsigned char>(owner + i) * (i + 1);
    }
    return sum;
  });
  return blocks;
}

void expect_apart(std::vector<kernels::Block> blocks) {
  std::ranges::sort(blocks, {}, &kernels::Block::address);
  Differences differences("malloc", std::source_location::current());
  std::uintptr_t end = 1;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const auto address = reinterpret_cast<std::uintptr_t>(blocks[i].address);
    if (address < end) {
      differences.add(i, [&] {
        return fmt::format("{} bytes at {:#x} are null or overlap", blocks[i].size, address);
      });
    }
    end = address == 0 ? 1 : address + blocks[i].size;
  }
  differences.report(blocks.size());
}

CONFORMANCE_TEST(DeviceHeap, GivesEachThreadABlockThatOutlivesTheKernel, covers("malloc", "free"),
                 from_level(Level::standard)) {
  Random random;
  for (int round = 0; round < by_level(1, 2, 100); ++round) {
    std::vector<std::size_t> sizes(200);
    for (std::size_t& size : sizes) size = 1 + random.below(std::size_t{4} << random.below(7));
    expect_apart(allocate_and_free(sizes));
  }
}

CONFORMANCE_TEST(DeviceHeap, GivesLargeBlocks, covers("malloc", "free"),
                 from_level(Level::standard)) {
  expect_apart(allocate_and_free({2048, 3072, 3073, 4096, 20000}));
}

// CUDA promises this for every block, and C for every block that an int4 fits in.
CONFORMANCE_TEST(DeviceHeap, AlignsBlocksToSixteenBytes, covers("malloc"),
                 from_level(Level::standard)) {
  std::vector<std::size_t> sizes(200);
  for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = 16 + i / 2;
  const std::vector<kernels::Block> blocks = allocate_and_free(sizes);
  Differences differences("alignment of malloc", std::source_location::current());
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::size_t excess = reinterpret_cast<std::uintptr_t>(blocks[i].address) % 16;
    if (blocks[i].address != nullptr && excess == 0) continue;
    differences.add(
        i, [&] { return fmt::format("{} bytes at {}", sizes[i], fmt::ptr(blocks[i].address)); });
  }
  differences.report(blocks.size());
}

CONFORMANCE_TEST(DeviceHeap, GivesNullForMoreThanThereIsAndFreesNull, covers("malloc", "free"),
                 from_level(Level::standard)) {
  EXPECT_EQ(static_cast<void*>(allocate_and_free({std::size_t{1} << 50})[0].address), nullptr);
}

CONFORMANCE_TEST(DeviceHeap, NewAndDeleteRunConstructorsAndDestructors,
                 covers("operator new", "operator delete"), from_level(Level::standard)) {
  require_hostcall();
  const Buffer<unsigned> counts(200);
  launch(kernels::make_and_delete_objects, {2, 100}, counts.data());
  expect_each("counts", counts.read(), [](std::size_t i) { return 101 * (i % 5 + 2); });
}

}  // namespace
}  // namespace hipcts
