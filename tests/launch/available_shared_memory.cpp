#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "tests/launch/shape_recorder.h"

namespace hipcts {
namespace {

constexpr int kAvailableThreads = 128;

const Trait kCoversAvailable = covers("hipOccupancyAvailableDynamicSMemPerBlock");
const Citation kAvailableComment = hip_api("hipOccupancyAvailableDynamicSMemPerBlock");

std::size_t available_bytes(const ShapeKernel& kernel, int blocks) {
  auto bytes = poisoned<std::size_t>();
  REQUIRE_HIP(hipOccupancyAvailableDynamicSMemPerBlock(&bytes, address_of(kernel.pointer), blocks,
                                                       kAvailableThreads));
  return bytes;
}

int blocks_with(const ShapeKernel& kernel, std::size_t bytes) {
  int blocks = 0;
  REQUIRE_HIP(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, address_of(kernel.pointer),
                                                           kAvailableThreads, bytes));
  return blocks;
}

// For a kernel without and one with static shared memory, and each number of blocks that can fit.
void for_each_count(const std::function<void(const ShapeKernel&, int blocks)>& check) {
  for (const ShapeKernel& kernel : {kPlainKernel, kKernelWithSharedMemory}) {
    const int most = blocks_with(kernel, 0);
    ASSERT_GE(most, 1) << kernel.name;
    for (int blocks = 1; blocks <= most; ++blocks) check(kernel, blocks);
  }
}

CONFORMANCE_TEST(OccupancyAvailableDynamicSMemPerBlock, LetsTheBlocksFit, kCoversAvailable,
                 promises("With the dynamic shared memory that it gives, numBlocks blocks fit in a "
                          "multiprocessor.",
                          kAvailableComment)) {
  for_each_count([](const ShapeKernel& kernel, int blocks) {
    const std::size_t bytes = available_bytes(kernel, blocks);
    expect_at_least(fmt::format("blocks of {} with {} bytes", kernel.name, bytes),
                    blocks_with(kernel, bytes), blocks);
  });
}

CONFORMANCE_TEST(OccupancyAvailableDynamicSMemPerBlock, IsTheMostThatFits, kCoversAvailable,
                 promises("With one unit of allocation more than it gives, fewer than numBlocks "
                          "blocks fit.",
                          kAvailableComment)) {
  // The largest unit in which a GPU hands out shared memory, which is gfx950's.
  constexpr std::size_t kUnit = 1280;
  for_each_count([](const ShapeKernel& kernel, int blocks) {
    const std::size_t more = available_bytes(kernel, blocks) + kUnit;
    EXPECT_LT(blocks_with(kernel, more), blocks) << kernel.name << " with " << more << " bytes";
  });
}

CONFORMANCE_TEST(OccupancyAvailableDynamicSMemPerBlock, GivesASizeThatLaunches, kCoversAvailable,
                 promises("A kernel runs with all the dynamic shared memory that is available to "
                          "one block.",
                          kAvailableComment),
                 from_level(Level::standard)) {
  for (const ShapeKernel& kernel : {kPlainKernel, kKernelWithSharedMemory}) {
    expect_runs(hip_launch_kernel(), kernel, {2, kAvailableThreads, available_bytes(kernel, 1)});
  }
}

CONFORMANCE_TEST(OccupancyAvailableDynamicSMemPerBlock, IsTheSameOnALikeDevice, kCoversAvailable,
                 promises("It gives the same size on another device of the same model.",
                          kAvailableComment),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const std::size_t here = available_bytes(kKernelWithSharedMemory, 2);
  const OnDevice on(other_device());
  expect_number("the size on the other device", available_bytes(kKernelWithSharedMemory, 2), here);
}

CONFORMANCE_TABLE(BadAvailableSharedMemory) {
  const Errors invalid{hipErrorInvalidValue};
  const auto ask = [](std::size_t* bytes, int blocks, int threads) {
    return hipOccupancyAvailableDynamicSMemPerBlock(bytes, address_of(kPlainKernel.pointer), blocks,
                                                    threads);
  };
  const auto bytes = unread_output<std::size_t>;
  add_bad_calls(
      "Occupancy",
      {{"hipOccupancyAvailableDynamicSMemPerBlock", "NullOutput", invalid,
        [=] { return ask(nullptr, 1, 64); }},
       {"hipOccupancyAvailableDynamicSMemPerBlock", "NoBlocks", invalid,
        [=] { return ask(bytes(), 0, 64); }},
       {"hipOccupancyAvailableDynamicSMemPerBlock", "NoThreads", invalid,
        [=] { return ask(bytes(), 1, 0); }},
       {"hipOccupancyAvailableDynamicSMemPerBlock", "NullKernel", errors::null_kernel(), [=] {
          const void* const kernel = nullptr;
          return hipOccupancyAvailableDynamicSMemPerBlock(bytes(), kernel, 1, 64);
        }}});
}

}  // namespace
}  // namespace hipcts
