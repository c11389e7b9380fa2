#include "tests/memset/checked_memset.h"

// Which bytes a memset changes. Every check compares all of the memory.
namespace hipcts {
namespace {

// Runtimes split a memset into a head, a body of wide stores and a tail.
void sets_every_shape(const MemsetCall& call) {
  std::vector<Extent> boxes{{7}, {8}, {17}, {255}, {4095}, {4096}, {4097}, {70001}};
  if (call.rank == 2) boxes = {{1, 9}, {67, 1}, {16, 4}, {64, 3}, {257, 5}};
  if (call.rank == 3) boxes = {{9, 1, 1}, {1, 1, 5}, {1, 5, 1}, {16, 4, 2}, {67, 3, 4}};
  for (Extent box : boxes) {
    box.width *= call.value_size;
    for (const std::size_t margin : {0, 1, 2, 7, 16}) {
      SCOPED_TRACE(
          fmt::format("{} x {} x {} bytes, margin {}", box.width, box.height, box.depth, margin));
      const Point offset{margin * call.value_size, call.rank > 1 ? margin % 3 : 0,
                         call.rank > 2 ? margin % 2 : 0};
      const Extent extent{box.width + 2 * offset.x, box.height + offset.y, box.depth + offset.z};
      CheckedMemset(call, {extent, offset, box}).expect_sets_the_box();
    }
  }
}

// All head and no body: every run of values within 16 aligned bytes.
void sets_part_of_a_word(const MemsetCall& call) {
  for (std::size_t first = 0; first < 16; first += call.value_size) {
    for (std::size_t size = call.value_size; first + size <= 16; size += call.value_size) {
      SCOPED_TRACE(fmt::format("{} bytes at offset {}", size, first));
      CheckedMemset(call, {.extent = {32}, .offset = {first}, .box = {size}}).expect_sets_the_box();
    }
  }
}

void counts_its_width_in_values(const MemsetCall& call) {
  CheckedMemset(call, {.extent = {512, 4}, .box = {96 * call.value_size, 3}}).expect_sets_the_box();
}

// The rows are contiguous and the slices are not.
void skips_the_rows_between_slices(const MemsetCall& call) {
  CheckedMemset(call, {.extent = {64, 7, 4}, .box = {64, 3, 4}}).expect_sets_the_box();
}

void sets_every_kind_of_memory(const MemsetCall& call) {
  const bool has_managed = has_managed_memory();
  for (const MemoryKind kind :
       {MemoryKind::device, MemoryKind::pinned, MemoryKind::registered, MemoryKind::managed}) {
    if (kind == MemoryKind::managed && !has_managed) continue;
    SCOPED_TRACE(name_of(kind));
    CheckedMemset(call, kind).expect_sets_the_box();
  }
}

// Runtimes have short cuts for zero and for values whose bytes are all alike.
void sets_every_value(const MemsetCall& call) {
  CheckedMemset checked(call);
  for (const std::uint32_t value :
       {0U, 0xFFFFFFFFU, 1U, 0x80U, 0x100U, 0x8000U, 0x80000000U, 0x7F7F7F7FU}) {
    SCOPED_TRACE(show(value));
    checked.arguments.value = value;
    checked.expect_sets_the_box();
  }
}

void sets_nothing_for_an_empty_box(const MemsetCall& call) {
  for (int axis = 0; axis < call.rank; ++axis) {
    CheckedMemset checked(call);
    *std::array{&checked.arguments.box.width, &checked.arguments.box.height,
                &checked.arguments.box.depth}
         .at(axis) = 0;
    checked.expect_sets_the_box();
  }
}

CONFORMANCE_TABLE(MemsetBytes) {
  add_memset_tests({
      .name = "FillsEveryKindOfMemory",
      .sentence = "sets device, pinned, registered and managed memory, and changes no other byte.",
      .check = sets_every_kind_of_memory,
      .level = Level::smoke,
  });
  add_memset_tests({
      .name = "FillsEveryShape",
      .sentence = "sets just the bytes asked for, whatever their number and alignment.",
      .check = sets_every_shape,
  });
  add_memset_tests({
      .name = "FillsPartOfAWord",
      .sentence = "sets any run within 16 aligned bytes, and leaves its neighbours alone.",
      .check = sets_part_of_a_word,
      .applies_to =
          [](const MemsetCall& call) {
            return call.rank == 1 && call.stream == StreamChoice::null_stream;
          },
  });
  add_memset_tests({
      .name = "CountsItsWidthInValues",
      .sentence = "sets as many values in each row as its width says, and not as many bytes.",
      .check = counts_its_width_in_values,
      .applies_to = [](const MemsetCall& call) { return call.rank == 2 && call.value_size > 1; },
  });
  add_memset_tests({
      .name = "FillsWithEveryValue",
      .sentence = "repeats as many low bits of its value as an element has, whatever they are.",
      .check = sets_every_value,
  });
  add_memset_tests({
      .name = "FillsNothingForAnEmptyBox",
      .sentence = "succeeds and changes nothing if a width, height or depth is 0.",
      .written_in = document("no document; memset does so, and no call lists an error for it"),
      .check = sets_nothing_for_an_empty_box,
  });
  add_memset_tests({
      .name = "SkipsTheRowsBetweenSlices",
      .sentence = "steps from slice to slice by the pointer's ysize, not by the extent's height.",
      .written_in = cuda_api("cudaMemset3D"),
      .check = skips_the_rows_between_slices,
      .applies_to = [](const MemsetCall& call) { return call.rank == 3; },
  });
}

}  // namespace
}  // namespace hipcts
