#include "common/hip/bytes.h"

#include "common/hip/memory_capabilities.h"
#include "tests/copy/checked_copy.h"

// Which bytes a copy changes. Every check compares all of the destination and all of the source.
namespace hipcts {
namespace {

const OperandKinds kUnpinnedKinds{OperandKind::device, OperandKind::pageable, OperandKind::array,
                                  OperandKind::symbol};

CopyShape with_margins(Extent box, Point to, Point from) {
  const auto around = [&](Point offset) {
    return Extent{box.width + 2 * offset.x, box.height + 2 * offset.y, box.depth + 2 * offset.z};
  };
  return {.box = box,
          .to_extent = around(to),
          .to_offset = to,
          .from_extent = around(from),
          .from_offset = from};
}

// Runtimes pick a copy's engine and its width of access by sizes and alignments.
std::vector<CopyShape> shapes_of(int rank) {
  std::vector<Extent> boxes{{1}, {3}, {16}, {255}, {4095}, {4096}, {4097}};
  if (rank == 2) boxes = {{1, 1}, {1, 9}, {67, 1}, {16, 4}, {64, 3}, {257, 5}};
  if (rank == 3) boxes = {{1, 1, 1}, {1, 1, 5}, {1, 5, 1}, {16, 4, 2}, {67, 3, 4}};
  const auto offset = [&](std::size_t x, std::size_t y, std::size_t z) {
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
    shapes.push_back(with_margins(box, offset(16, 1, 2), offset(4, 2, 1)));
    for (int i = by_level(1, 1, 20); i > 0; --i) {
      const auto anywhere = [&] {
        return offset(random.below(18), random.below(3), random.below(3));
      };
      shapes.push_back(with_margins(box, anywhere(), anywhere()));
    }
  }
  return shapes;
}

void expect_copies_every_shape(const CopyCall& call, const OperandKinds& kinds) {
  for_each_pair_of_kinds(call, kinds, [&](OperandKind to, OperandKind from) {
    for (const CopyShape& shape : shapes_of(call.rank)) {
      SCOPED_TRACE(fmt::format("{} x {} x {} from ({}, {}, {}) to ({}, {}, {})", shape.box.width,
                               shape.box.height, shape.box.depth, shape.from_offset.x,
                               shape.from_offset.y, shape.from_offset.z, shape.to_offset.x,
                               shape.to_offset.y, shape.to_offset.z));
      CheckedCopy(call, to, from, shape).expect_copies();
    }
  });
}

void copies_every_shape(const CopyCall& call) { expect_copies_every_shape(call, kUnpinnedKinds); }

void copies_every_shape_of_pageable_memory(const CopyCall& call) {
  expect_copies_every_shape(call, {OperandKind::pageable, OperandKind::array});
}

void copies_a_whole_array(const CopyCall& call) {
  for_each_whole_array_copy(call, [](CheckedCopy& copy) { copy.expect_copies(); });
}

void copies_every_kind_of_memory(const CopyCall& call) {
  for_each_pair_of_kinds(call, {}, [&](OperandKind to, OperandKind from) {
    CheckedCopy(call, to, from).expect_copies();
  });
}

void copies_part_of_every_kind_of_memory(const CopyCall& call) {
  for_each_pair_of_kinds(call, {}, [&](OperandKind to, OperandKind from) {
    CheckedCopy(call, to, from, inner_shape(call.rank)).expect_copies();
  });
}

void infers_the_direction(const CopyCall& call) {
  for_each_pair_of_kinds(call, {}, [&](OperandKind to, OperandKind from) {
    CheckedCopy copy(call, to, from);
    copy.arguments.kind = hipMemcpyDefault;
    copy.expect_copies();
  });
}

void copies_nothing_for_an_empty_box(const CopyCall& call) {
  for_each_pair_of_kinds(call, kUnpinnedKinds, [&](OperandKind to, OperandKind from) {
    CheckedCopy copy(call, to, from);
    const std::array sizes{&copy.arguments.box.width, &copy.arguments.box.height,
                           &copy.arguments.box.depth};
    for (int axis = 0; axis < call.rank; ++axis) {
      SCOPED_TRACE(fmt::format("empty along axis {}", axis));
      const std::size_t size = std::exchange(*sizes.at(axis), 0);
      copy.expect_changes_nothing({hipSuccess});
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
      CheckedCopy(call, OperandKind::device, OperandKind::pageable, shape).expect_copies();
      CheckedCopy(call, OperandKind::pageable, OperandKind::device, shape).expect_copies();
    }
  }
}

CONFORMANCE_TABLE(CopiedBytes) {
  add_copy_tests({
      .name = "CopiesEveryKindOfMemory",
      .sentence = "copies between all kinds of memory that it takes, and changes no other byte.",
      .check = copies_every_kind_of_memory,
      .level = Level::smoke,
  });
  add_copy_tests({
      .name = "CopiesPartOfEveryKindOfMemory",
      .sentence = "honours offsets and pitches in any kind of memory opposite an array.",
      .check = copies_part_of_every_kind_of_memory,
      .applies_to =
          [](const CopyCall& call) {
            return call.uses_arrays() && (call.to != call.from || call.is_with_arrays_suite);
          },
  });
  add_copy_tests({
      .name = "CopiesEveryShape",
      .sentence = "copies just the bytes asked for, whatever their number and alignment.",
      .check = copies_every_shape,
  });
  add_copy_tests({
      .name = "CopiesEveryShapeOfPageableMemory",
      .sentence = "copies any box between pageable memory and an array, and no other byte.",
      .check = copies_every_shape_of_pageable_memory,
      .applies_to =
          [](const CopyCall& call) {
            return call.rank > 1 && joins_arrays_and_device_memory(call) &&
                   call.direction != Direction::by_name;
          },
  });
  add_copy_tests({
      .name = "CopiesAWholeArray",
      .sentence = "copies between all of an array and device memory of the same size.",
      .check = copies_a_whole_array,
      .applies_to = joins_arrays_and_device_memory,
  });
  add_copy_tests({
      .name = "InfersTheDirection",
      .sentence = "finds the direction itself, given hipMemcpyDefault or hipMemoryTypeUnified.",
      .written_in = hip_api("hipMemcpyDefault") + cuda_api("cuMemcpy2D"),
      .check = infers_the_direction,
      .applies_to =
          [](const CopyCall& call) {
            return call.direction == Direction::by_memcpy_kind ||
                   call.direction == Direction::by_memory_types;
          },
  });
  add_copy_tests({
      .name = "CopiesNothingForAnEmptyBox",
      .sentence = "succeeds and changes nothing if a width, height or depth is 0.",
      .written_in = document("no document; memcpy does so, and no call lists an error for it"),
      .check = copies_nothing_for_an_empty_box,
      .applies_to = [](const CopyCall& call) { return !call.is_batch(); },
  });
  add_copy_tests({
      .name = "CopiesAcrossStagingBoundaries",
      .sentence = "copies every byte of pageable memory at sizes around large powers of two.",
      .check = copies_across_staging_boundaries,
      .applies_to =
          [](const CopyCall& call) {
            return call.function == "hipMemcpy" || call.function == "hipMemcpyAsync";
          },
  });
}

// Only the few bytes that are copied are ever touched.
CONFORMANCE_TEST(
    Memcpy, ReachesOffsetsPast32Bits, covers("hipMemcpy"), from_level(Level::standard),
    promises("hipMemcpy reads and writes the right bytes more than 4 GiB into an allocation.",
             hip_api("hipMemcpy"))) {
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
                 from_level(Level::standard),
                 promises("hipMemcpy2D writes rows that start more than 4 GiB after the first.",
                          hip_api("hipMemcpy2D"))) {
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
                 slow(10),
                 promises("hipMemcpy honours a size that does not fit 32 bits.",
                          hip_api("hipMemcpy"))) {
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

CONFORMANCE_TEST(
    Memcpy, WorksAsTheFirstCall, covers("hipMemcpy"), fresh_process(), from_level(Level::standard),
    promises("hipMemcpy copies from host to host before any other call has initialised HIP.",
             hip_api("hipMemcpy") + hip_api("hipInit"))) {
  const auto bytes = random_values<std::uint8_t>(1001);
  expect_values("bytes copied from host to host", read_bytes(bytes.data(), bytes.size()), bytes);
}

}  // namespace
}  // namespace hipcts
