#include "common/check/positions.h"
#include "common/harness.h"
#include "common/platform/errors.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

using Triple = std::array<unsigned, 3>;
// Thread, block, block size and grid size: the layout of kernels::Place.
using Place = std::array<Triple, 4>;

Triple triple(dim3 at) { return {at.x, at.y, at.z}; }

std::string describe(const Launch& shape) {
  return fmt::format("grid {}x{}x{}, block {}x{}x{}", shape.grid.x, shape.grid.y, shape.grid.z,
                     shape.block.x, shape.block.y, shape.block.z);
}

void expect_places(const std::vector<Launch>& shapes) {
  const Module module(kSamples);
  for (const Launch& shape : shapes) {
    const dim3 grid = shape.grid;
    const dim3 block = shape.block;
    const Buffer<Place> places(volume(grid) * volume(block));
    launch(module.function("store_places"), shape, places.data());
    expect_each(describe(shape), places.read(), [&](unsigned i) {
      const Position at{grid, block, 1, i};
      return Place{triple(at.thread()), triple(at.block()), triple(block), triple(grid)};
    });
  }
}

void expect_refused(const std::vector<Launch>& shapes, const Errors& allowed) {
  const Module module(kSamples);
  const Buffer<int> output(1);
  for (const Launch& shape : shapes) {
    expect_error(try_launch(module.function("_Z8store_42Pi"), shape, output.data()), allowed,
                 "hipModuleLaunchKernel with " + describe(shape));
  }
  expect_all("output of refused launches", output.read(), poisoned<int>());
  expect_samples_run(module);
}

CONFORMANCE_TEST(
    ModuleLaunch, CoversGridsOfThreeDimensions, covers("hipModuleLaunchKernel"),
    promises("hipModuleLaunchKernel runs every thread, with the right indices and dimensions.",
             hip_api("hipModuleLaunchKernel"))) {
  expect_places({{1, 1}, {{2, 3, 4}, {5, 6, 7}}, {{1, 7, 1}, {1, 1, 9}}, {{3, 1, 2}, {33, 2, 1}}});
}

CONFORMANCE_TEST(
    ModuleLaunch, RunsTheLargestBlockInEachDimension, covers("hipModuleLaunchKernel"),
    promises("hipModuleLaunchKernel runs a block of maxThreadsDim threads along x, y or z.",
             hip_api("hipModuleLaunchKernel") + hip_api("hipDeviceProp_t"))) {
  const int* most = device_properties().maxThreadsDim;
  expect_places({{2, dim3(most[0], 1, 1)}, {2, dim3(1, most[1], 1)}, {2, dim3(1, 1, most[2])}});
}

CONFORMANCE_TEST(ModuleLaunch, KeepsTheOrderOfItsStream, covers("hipModuleLaunchKernel"),
                 promises("Kernels from hipModuleLaunchKernel wait for their stream's earlier "
                          "work, and run in order.",
                          hip_api("hipModuleLaunchKernel") +
                              cuda_guide("Asynchronous Concurrent Execution"))) {
  const Module module(kSamples);
  const hipFunction_t add = module.function("add");
  const Buffer<std::uint32_t> chain(std::vector<std::uint32_t>(4, 1), MemoryKind::pinned);
  const HeldStream held;
  for (int i = 1; i < 4; ++i) {
    launch(add, {1, 1, 0, held}, chain.data() + i, chain.data() + i - 1, 10U, 1U);
  }
  held.linger();
  expect_all("before the release", std::vector(chain.host(), chain.host() + 4), 1);
  held.release();
  REQUIRE_HIP(hipStreamSynchronize(held));
  expect_values("after the release", chain.read(), {1, 11, 21, 31});
}

CONFORMANCE_TEST(
    ModuleLaunch, RefusesEmptyShapes, covers("hipModuleLaunchKernel"),
    promises(
        "hipModuleLaunchKernel refuses a grid or block with a dimension of 0, and runs nothing.",
        hip_api("hipModuleLaunchKernel") + cuda_api("cudaErrorInvalidConfiguration"))) {
  expect_refused({{{0, 1, 1}, 1},
                  {{1, 0, 1}, 1},
                  {{1, 1, 0}, 1},
                  {1, {0, 1, 1}},
                  {1, {1, 0, 1}},
                  {1, {1, 1, 0}}},
                 errors::empty_launch());
}

CONFORMANCE_TEST(
    ModuleLaunch, RefusesOversizedBlocks, covers("hipModuleLaunchKernel"),
    promises("hipModuleLaunchKernel refuses a block above maxThreadsDim or maxThreadsPerBlock.",
             hip_api("hipModuleLaunchKernel") + cuda_api("cuLaunchKernel"))) {
  const int* most = device_properties().maxThreadsDim;
  const int most_threads = device_properties().maxThreadsPerBlock;
  expect_refused({{1, dim3(most[0] + 1, 1, 1)},
                  {1, dim3(1, most[1] + 1, 1)},
                  {1, dim3(1, 1, most[2] + 1)},
                  {1, dim3(most_threads / 2, 3, 1)}},
                 errors::oversized_module_launch());
}

// The dispatch packet has 16 bits for each, so these could wrap around to small blocks.
CONFORMANCE_TEST(ModuleLaunch, RefusesBlocksPast16Bits, covers("hipModuleLaunchKernel"),
                 promises("hipModuleLaunchKernel refuses a block of 65537 threads along x, y or z.",
                          hip_api("hipModuleLaunchKernel") + cuda_api("cuLaunchKernel"))) {
  expect_refused({{1, {65537, 1, 1}}, {1, {1, 65537, 1}}, {1, {1, 1, 65537}}},
                 errors::oversized_module_launch());
}

CONFORMANCE_TEST(
    ModuleLaunch, RefusesMoreThan32BitsOfThreads, covers("hipModuleLaunchKernel"),
    promises("hipModuleLaunchKernel refuses a grid of more than 2^32 threads in one dimension.",
             hip_api("hipModuleLaunchKernel"))) {
  require_amd("a limit of 2^32 threads in a dimension");
  constexpr unsigned kBlocks = (1 << 26) + 1;
  expect_refused(
      {{{kBlocks, 1, 1}, {64, 1, 1}}, {{1, kBlocks, 1}, {1, 64, 1}}, {{1, 1, kBlocks}, {1, 1, 64}}},
      errors::oversized_grid());
}

CONFORMANCE_TEST(
    ModuleLaunch, RefusesANullFunction, covers("hipModuleLaunchKernel"),
    promises("A launch of a null function returns hipErrorInvalidValue or hipErrorInvalidHandle.",
             hip_api("hipModuleLaunchKernel") + cuda_api("cuLaunchKernel")),
    from_level(Level::standard)) {
  EXPECT_HIP_ERROR(module_launch(nullptr, {1, 1}, nullptr, nullptr), hipErrorInvalidValue,
                   hipErrorInvalidHandle);
}

}  // namespace
}  // namespace hipcts
