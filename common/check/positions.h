#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <source_location>
#include <string>
#include <vector>

#include "common/device/position.h"

// Checks what each thread reports of its place in a launch, such as threadIdx or a group's rank.
// The device side is common/device/position_function.h.
namespace hipcts {

constexpr std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }
constexpr std::uint64_t packed(dim3 at) { return packed(at.x, at.y, at.z); }

// Where a thread is. Ranks count along x, then y, then z, then from grid to grid.
struct Position {
  dim3 grid_size;
  dim3 block_size;
  std::uint64_t grids;
  std::uint64_t rank;

  std::uint64_t threads_in_grid() const { return volume(grid_size) * volume(block_size); }
  dim3 thread() const;
  dim3 block() const;
};

using PositionReference = std::uint64_t (*)(const Position&);

// `results` has one value for each thread of one or more grids.
void compare_positions(const std::string& name, dim3 grid, dim3 block,
                       const std::vector<std::uint64_t>& results, PositionReference want,
                       std::source_location where = std::source_location::current());

// In plain launches of one to three dimensions. Skips the test if the headers lack the function.
void expect_positions(const std::string& name, PositionReference want,
                      std::source_location where = std::source_location::current());

}  // namespace hipcts
