#include "common/hip/bytes.h"

#include "common/hip/memory_capabilities.h"
#include "tests/copy/trial.h"

// Which bytes a copy changes. Every check compares all of the destination and all of the source.
namespace hipcts {
namespace {

CopyShape with_margins(Extent box, Point to, Point from) {
  const auto around = [&](Point corner) {
    return Extent{box.width + 2 * corner.x, box.height + 2 * corner.y, box.depth + 2 * corner.z};
  };
  return {box, around(to), to, around(from), from};
}

// Runtimes pick a copy's engine and its width of access by sizes and alignments.
std::vector<CopyShape> shapes_of(int rank) {
  std::vector<Extent> boxes{{1}, {3}, {16}, {255}, {4095}, {4096}, {4097}};
  if (rank == 2) boxes = {{1, 1}, {1, 9}, {67, 1}, {16, 4}, {64, 3}, {257, 5}};
  if (rank == 3) boxes = {{1, 1, 1}, {1, 1, 5}, {1, 5, 1}, {16, 4, 2}, {67, 3, 4}};
  const auto corner = [&](std::size_t x, std::size_t y, std::size_t z) {
    return Point{x, rank < 2 ? 0 : y, rank < 3 ? 0 : z};
  };
  std::vector<CopyShape> shapes;
  Random random;
  for (const Extent box : boxes) {
    shapes.push_back(with_margins(box, {}, {}));
    // The middle third of each side.
    const Point next{rank == 1 ? box.width : 0, rank == 2 ? box.height : 0,
                     rank == 3 ? box.depth : 0};
    shapes.push_back(with_margins(box, next, next));
    shapes.push_back(with_margins(box, corner(16, 1, 2), corner(4, 2, 1)));
    for (int i = by_level(1, 1, 20); i > 0; --i) {
      const auto anywhere = [&] {
        return corner(random.below(18), random.below(3), random.below(3));
      };
      shapes.push_back(with_margins(box, anywhere(), anywhere()));
    }
  }
  return shapes;
}

void expect_copies_every_shape(const CopyCall& call, const Places& places) {
  for_each_route(call, places, [&](Place to, Place from) {
    for (const CopyShape& shape : shapes_of(call.rank)) {
      SCOPED_TRACE(fmt::format("{} x {} x {} from ({}, {}, {}) to ({}, {}, {})", shape.box.width,
                               shape.box.height, shape.box.depth, shape.from_corner.x,
                               shape.from_corner.y, shape.from_corner.z, shape.to_corner.x,
                               shape.to_corner.y, shape.to_corner.z));
      Trial(call, to, from, shape).expect_copies();
    }
  });
}

void copies_every_shape(const CopyCall& call) {
  expect_copies_every_shape(call, {Place::device, Place::pageable, Place::array, Place::symbol});
}

void copies_every_shape_of_pageable_memory(const CopyCall& call) {
  expect_copies_every_shape(call, {Place::pageable, Place::array});
}

void copies_a_whole_array(const CopyCall& call) {
  for_each_whole_array_copy(call, [](Trial& trial) { trial.expect_copies(); });
}

void copies_every_kind_of_memory(const CopyCall& call) {
  for_each_route(call, {}, [&](Place to, Place from) { Trial(call, to, from).expect_copies(); });
}

void copies_part_of_every_kind_of_memory(const CopyCall& call) {
  for_each_route(call, {}, [&](Place to, Place from) {
    Trial(call, to, from, inner_shape(call.rank)).expect_copies();
  });
}

// hipMemcpyDefault, or hipMemoryTypeUnified on both sides.
void infers_the_direction(const CopyCall& call) {
  for_each_route(call, {}, [&](Place to, Place from) {
    Trial trial(call, to, from);
    trial.copy.kind = hipMemcpyDefault;
    trial.expect_copies();
  });
}

void copies_nothing_for_an_empty_box(const CopyCall& call) {
  for_each_route(call, {Place::device, Place::pageable, Place::array, Place::symbol},
                 [&](Place to, Place from) {
                   Trial trial(call, to, from);
                   const std::array sizes{&trial.copy.box.width, &trial.copy.box.height,
                                          &trial.copy.box.depth};
                   for (int axis = 0; axis < call.rank; ++axis) {
                     SCOPED_TRACE(fmt::format("empty along axis {}", axis));
                     const std::size_t size = std::exchange(*sizes.at(axis), 0);
                     trial.expect_changes_nothing({hipSuccess});
                     *sizes.at(axis) = size;
                   }
                 });
}

// Pageable memory passes through staging buffers of a power of two, or is pinned piece by piece.
void copies_across_staging_boundaries(const CopyCall& call) {
  constexpr std::array kLogSizes{16, 20, 22, 25, 27};
  for (const int log_size : std::span(kLogSizes).first(by_level(0, 3, 5))) {
    const std::size_t boundary = std::size_t{1} << log_size;
    for (const std::size_t size : {boundary - 1, boundary, boundary + 1}) {
      SCOPED_TRACE(fmt::format("{} bytes", size));
      const CopyShape shape = with_margins({size}, {size % 2}, {3 * (size % 2)});
      Trial(call, Place::device, Place::pageable, shape).expect_copies();
      Trial(call, Place::pageable, Place::device, shape).expect_copies();
    }
  }
}

CONFORMANCE_TABLE(CopiedBytes) {
  add_copy_tests("CopiesEveryKindOfMemory", Level::smoke, copies_every_kind_of_memory);
  add_copy_tests("CopiesPartOfEveryKindOfMemory", Level::standard,
                 copies_part_of_every_kind_of_memory, [](const CopyCall& call) {
                   return call.uses_arrays() && (call.to != call.from || !call.variant.empty());
                 });
  add_copy_tests("CopiesEveryShape", Level::standard, copies_every_shape);
  add_copy_tests(
      "CopiesEveryShapeOfPageableMemory", Level::standard, copies_every_shape_of_pageable_memory,
      [](const CopyCall& call) { return call.rank > 1 && joins_arrays_and_device_memory(call); });
  add_copy_tests("CopiesAWholeArray", Level::standard, copies_a_whole_array,
                 joins_arrays_and_device_memory);
  add_copy_tests("InfersTheDirection", Level::standard, infers_the_direction,
                 [](const CopyCall& call) { return call.direction != Direction::fixed; });
  add_copy_tests("CopiesNothingForAnEmptyBox", Level::standard, copies_nothing_for_an_empty_box);
  add_copy_tests("CopiesAcrossStagingBoundaries", Level::standard, copies_across_staging_boundaries,
                 [](const CopyCall& call) {
                   return call.function == "hipMemcpy" || call.function == "hipMemcpyAsync";
                 });
}

// Only the few bytes that are copied are ever touched.
CONFORMANCE_TEST(Memcpy, ReachesOffsetsPast32Bits, covers("hipMemcpy"),
                 from_level(Level::standard)) {
  constexpr std::size_t kSize = 1000;
  require_free_memory(k4GiB);
  const DeviceMemory memory = allocate_device_memory(k4GiB + 4 * kSize);
  const auto low = random_values<std::uint8_t>(4 * kSize, 0);
  const auto high = random_values<std::uint8_t>(kSize, 1);
  write_bytes(memory, low);
  write_bytes(offset_by(memory, k4GiB - kSize / 2), high);
  REQUIRE_HIP(hipMemcpy(offset_by(memory, k4GiB + kSize), offset_by(memory, k4GiB - kSize / 2),
                        kSize, hipMemcpyDeviceToDevice));
  expect_values("bytes past 4 GiB", read_bytes(offset_by(memory, k4GiB + kSize), kSize), high);
  expect_values("bytes 4 GiB lower", read_bytes(memory, low.size()), low);
}

CONFORMANCE_TEST(Memcpy2D, ReachesRowsPast32Bits, covers("hipMemcpy2D"),
                 from_level(Level::standard)) {
  constexpr std::size_t kWidth = 100;
  constexpr std::size_t kRows = 6;
  constexpr std::size_t kPitch = k4GiB / 4 + 256;
  require_free_memory(kPitch * (kRows - 1));
  const DeviceMemory memory = allocate_device_memory(kPitch * (kRows - 1) + kWidth);
  const auto rows = random_values<std::uint8_t>(kWidth * kRows);
  const Buffer<std::uint8_t> packed(rows);
  REQUIRE_HIP(
      hipMemcpy2D(memory, kPitch, packed.data(), kWidth, kWidth, kRows, hipMemcpyDeviceToDevice));
  for (std::size_t y = 0; y < kRows; ++y) {
    expect_each(fmt::format("row {}", y), read_bytes(offset_by(memory, y * kPitch), kWidth),
                [&](std::size_t x) { return rows[y * kWidth + x]; });
  }
}

CONFORMANCE_TEST(Memcpy, CopiesMoreThan4GiB, covers("hipMemcpy"), from_level(Level::exhaustive),
                 slow(10)) {
  constexpr std::size_t kSample = 4096;
  constexpr std::size_t kSize = k4GiB + kSample + 1;
  require_free_memory(2 * kSize);
  const DeviceMemory to = allocate_device_memory(kSize);
  const DeviceMemory from = allocate_device_memory(kSize);
  const std::array offsets{std::size_t{0}, k4GiB / 2 - 1, k4GiB - kSample, kSize - kSample};
  for (const std::size_t offset : offsets) {
    write_bytes(offset_by(from, offset), random_values<std::uint8_t>(kSample, offset));
    write_bytes(offset_by(to, offset), reference::Bytes(kSample, kPoison));
  }
  REQUIRE_HIP(hipMemcpy(to, from, kSize, hipMemcpyDeviceToDevice));
  for (const std::size_t offset : offsets) {
    expect_values(fmt::format("bytes from offset {}", offset),
                  read_bytes(offset_by(to, offset), kSample),
                  random_values<std::uint8_t>(kSample, offset));
  }
}

CONFORMANCE_TEST(Memcpy, WorksAsTheFirstCall, covers("hipMemcpy"), fresh_process(),
                 from_level(Level::standard)) {
  const auto bytes = random_values<std::uint8_t>(1001);
  expect_values("bytes copied from host to host", read_bytes(bytes.data(), bytes.size()), bytes);
}

}  // namespace
}  // namespace hipcts
