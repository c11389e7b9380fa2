#include "kernels/bit_ops/grid_stride.h"

#include "common/harness.h"
#include "tests/bit_ops/nibbles.h"

namespace hipcts {
namespace {

constexpr unsigned kBlocks = 512;
constexpr unsigned kThreads = 256;
constexpr std::size_t kWords = 1'000'000;

void check_extraction(decltype(kernels::launch_extract_nibbles)& extract, std::size_t count) {
  const auto words = random_values<std::uint32_t>(count);
  const Buffer<std::uint32_t> input(words);
  const Buffer<std::uint32_t> output(count);
  extract(kBlocks, kThreads, output.data(), input.data(), count);
  REQUIRE_HIP(hipGetLastError());
  expect_third_nibbles(output.read(), words);
}

CONFORMANCE_TEST(
    GridStride, ExtractsBitsOfAMillionWords,
    covers("__bitextract_u32", "threadIdx", "blockIdx", "blockDim", "gridDim"),
    promises("A loop over threadIdx, blockIdx, blockDim and gridDim reaches every element.",
             cuda_guide("Built-in Variables"))) {
  check_extraction(kernels::launch_extract_nibbles, kWords);
}

CONFORMANCE_TEST(
    GridStride, ExtractsBitsOfAMillionWordsTheOlderWay,
    covers("hipLaunchKernelGGL", "hipThreadIdx_x", "hipBlockIdx_x", "hipBlockDim_x",
           "hipGridDim_x"),
    promises(
        "hipLaunchKernelGGL and hipThreadIdx_x and its kin act as <<<>>> and threadIdx.x do.",
        hip_manual("HIP C++ language extensions, Calling __global__ functions") +
            document("no document; HIP's headers define the macros as the built-in variables"))) {
  check_extraction(kernels::launch_extract_nibbles_the_older_way, kWords);
}

CONFORMANCE_TEST(
    GridStride, StopsAtCountsAroundTheGridSize, covers("__bitextract_u32"),
    promises(
        "A grid-stride loop writes just `count` elements, below, at and above the grid's size.",
        cuda_guide("Built-in Variables")),
    from_level(Level::standard)) {
  constexpr std::size_t kGrid = kBlocks * kThreads;
  for (const std::size_t count : {std::size_t{1}, kGrid - 1, kGrid, kGrid + 1}) {
    SCOPED_TRACE(fmt::format("{} words", count));
    check_extraction(kernels::launch_extract_nibbles, count);
  }
}

}  // namespace
}  // namespace hipcts
