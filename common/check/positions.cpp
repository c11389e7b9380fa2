#include "common/check/positions.h"

#include <fmt/format.h>

#include <utility>

#include "common/check/compare.h"
#include "common/device/named_kernel.h"
#include "common/hip/buffer.h"
#include "common/hip/launch.h"

namespace hipcts {
namespace {

dim3 coordinates(std::uint64_t rank, dim3 size) {
  return {static_cast<unsigned>(rank % size.x), static_cast<unsigned>(rank / size.x % size.y),
          static_cast<unsigned>(rank / size.x / size.y % size.z)};
}

}  // namespace

dim3 Position::thread() const { return coordinates(rank, block_size); }
dim3 Position::block() const { return coordinates(rank / volume(block_size), grid_size); }

void compare_positions(const std::string& name, dim3 grid, dim3 block,
                       const std::vector<std::uint64_t>& results, PositionReference want,
                       std::source_location where) {
  const std::uint64_t grids = results.size() / volume(grid) / volume(block);
  expect_each(
      fmt::format("{} in {}x{}x{} blocks of {}x{}x{}", name, grid.x, grid.y, grid.z, block.x,
                  block.y, block.z),
      results, [&](std::uint64_t rank) { return want({grid, block, grids, rank}); }, where);
}

void expect_positions(const std::string& name, PositionReference want, std::source_location where) {
  const auto kernel = find_kernel<PositionArguments>(name);
  // Each coordinate of a thread reaches the limit that every GPU has.
  const std::vector<std::pair<dim3, dim3>> shapes{
      {1, 1},       {{2, 3, 4}, {7, 5, 3}}, {2, 1024}, {{1, 2}, {1, 1024}}, {{1, 1, 2}, {2, 8, 64}},
      {{67, 2}, 3}, {{1, 5, 67}, {1, 2}}};
  for (const auto& [grid, block] : shapes) {
    const Buffer<std::uint64_t> results(volume(grid) * volume(block));
    launch(kernel, {grid, block}, {results.data()});
    compare_positions(name, grid, block, results.read(), want, where);
  }
}

}  // namespace hipcts
