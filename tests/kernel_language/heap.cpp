#include "common/check/leaks.h"
#include "common/harness.h"
#include "common/hip/host_link.h"
#include "kernels/kernel_language/services.h"

namespace hipcts {
namespace {

const Citation kDeviceHeap =
    hip_manual("Kernel language C++ support, Device-Side Dynamic Global Memory Allocation");
const Citation kCudaHeap = cuda_guide("Dynamic Global Memory Allocation and Operations");

// One kernel allocates and fills the blocks, and other threads of a second read and free them.
std::vector<kernels::Block> allocate_and_free(const std::vector<std::size_t>& sizes) {
  require_hostcall();
  std::vector<kernels::Block> blocks(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i) blocks[i] = {poisoned<unsigned char*>(), sizes[i]};
  const auto count = static_cast<unsigned>(sizes.size());
  const Launch shape(count % 100 == 0 ? count / 100 : 1, count % 100 == 0 ? 100 : count);
  const Buffer<kernels::Block> blocks_on_device(blocks);
  const Buffer<unsigned> sums(count);
  launch(kernels::allocate_blocks, shape, blocks_on_device.data());
  launch(kernels::sum_and_free_blocks, shape, blocks_on_device.data(), count, sums.data());
  blocks = blocks_on_device.read();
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

CONFORMANCE_TEST(
    DeviceHeap, GivesEachThreadABlockThatOutlivesTheKernel, covers("malloc", "free"),
    from_level(Level::standard),
    promises("malloc gives each thread memory of its own, which a later kernel can read and free.",
             kDeviceHeap + kCudaHeap)) {
  Random random;
  for (int round = 0; round < by_level(1, 2, 100); ++round) {
    std::vector<std::size_t> sizes(200);
    for (std::size_t& size : sizes) size = 1 + random.below(std::size_t{4} << random.below(7));
    expect_apart(allocate_and_free(sizes));
  }
}

CONFORMANCE_TEST(
    DeviceHeap, GivesLargeBlocks, covers("malloc", "free"), from_level(Level::standard),
    promises(
        "malloc in a kernel gives usable allocations of 2048 to 20000 bytes that do not overlap.",
        kDeviceHeap)) {
  expect_apart(allocate_and_free({2048, 3072, 3073, 4096, 20000}));
}

CONFORMANCE_TEST(DeviceHeap, FreeGivesBlocksBack, covers("malloc", "free"),
                 from_level(Level::standard),
                 promises("Kernels can allocate and free again and again, and the process holds no "
                          "more for it.",
                          kDeviceHeap + kCudaHeap)) {
  expect_no_leak(4, [](unsigned) { expect_apart(allocate_and_free({16, 3072, 4096})); });
}

// CUDA promises this for every block, and C for every block that an int4 fits in.
CONFORMANCE_TEST(
    DeviceHeap, AlignsBlocksToSixteenBytes, covers("malloc"), from_level(Level::standard),
    promises("malloc in a kernel aligns an allocation of 16 bytes or more to 16 bytes.",
             kCudaHeap)) {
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

CONFORMANCE_TEST(
    DeviceHeap, GivesNullForMoreThanThereIsAndFreesNull, covers("malloc", "free"),
    from_level(Level::standard),
    promises("malloc of 2^50 bytes in a kernel returns null, and free of null does nothing.",
             kCudaHeap)) {
  EXPECT_EQ(static_cast<void*>(allocate_and_free({std::size_t{1} << 50})[0].address), nullptr);
}

CONFORMANCE_TEST(
    DeviceHeap, NewAndDeleteRunConstructorsAndDestructors,
    covers("operator new", "operator delete"), from_level(Level::standard),
    promises("new and delete in a kernel construct and destroy each object once, also in arrays.",
             kDeviceHeap + document("C++ standard, [expr.new] and [expr.delete]"))) {
  require_hostcall();
  const Buffer<unsigned> counts(200);
  launch(kernels::make_and_delete_objects, {2, 100}, counts.data());
  expect_each("counts", counts.read(), [](std::size_t i) { return 101 * (i % 5 + 2); });
}

}  // namespace
}  // namespace hipcts
