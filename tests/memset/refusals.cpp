#include "common/hip/bytes.h"
#include "tests/memset/checked_memset.h"

// Memsets with one bad argument.
namespace hipcts {
namespace {

void refuses_null(const MemsetCall& call) {
  CheckedMemset checked(call);
  void* const address = std::exchange(checked.arguments.address, nullptr);
  expect_error(checked.invoke(), {hipErrorInvalidValue}, call.function);
  checked.arguments.address = address;
  checked.expect_sets_the_box();
}

// The allocation ends well inside a page, so a runtime that goes ahead does not fault the device.
void expect_refused_past_1024_bytes(const MemsetCall& call, std::size_t offset, Extent extent,
                                    Extent box) {
  const DeviceMemory memory = allocate_device_memory(1024);
  const auto bytes = random_values<std::uint8_t>(1024);
  write_bytes(memory, bytes);
  const hipError_t result = call.invoke({offset_by(memory, offset), extent, box, kMemsetValue});
  const bool refused = expect_error(result, {hipErrorInvalidValue}, call.function);
  synchronize();
  // CUDA sets the slices that fit before it refuses the rest.
  if (refused && box.depth == 1)
    expect_values("bytes after the refusal", read_bytes(memory, bytes.size()), bytes);
}

void refuses_ranges_past_the_end(const MemsetCall& call) {
  for (const auto& [offset, size] : {std::pair{0, 1028}, {4, 1024}, {512, 1024}, {1020, 8}}) {
    SCOPED_TRACE(fmt::format("{} bytes at offset {} of 1024", size, offset));
    const auto bytes = static_cast<std::size_t>(size);
    const std::size_t values_per_row = (bytes / call.value_size + 1) / 2;
    const Extent box = call.rank == 1 ? Extent{bytes} : Extent{values_per_row * call.value_size, 2};
    expect_refused_past_1024_bytes(call, offset, box, box);
  }
}

// The box has far fewer bytes than the allocation, but its last row starts at the end.
void refuses_rows_past_the_end(const MemsetCall& call) {
  expect_refused_past_1024_bytes(call, 0, {256, 5}, {16, 5});
  if (call.rank == 3) expect_refused_past_1024_bytes(call, 0, {128, 4, 3}, {16, 1, 3});
}

void refuses_a_pitch_below_the_width(const MemsetCall& call) {
  CheckedMemset checked(call);
  checked.arguments.extent.width = checked.arguments.box.width - call.value_size;
  if (expect_error(checked.invoke(), {hipErrorInvalidValue}, call.function))
    checked.expect_contents();
}

CONFORMANCE_TABLE(RefusedMemsets) {
  const Citation invalid_value = hip_api("hipErrorInvalidValue");
  add_memset_tests({
      .name = "RefusesNull",
      .sentence =
          "returns hipErrorInvalidValue for a null address, and then works with a valid one.",
      .written_in = invalid_value,
      .check = refuses_null,
  });
  add_memset_tests({
      .name = "RefusesRangesPastTheEnd",
      .sentence = "refuses bytes that end past their allocation, and sets none of them.",
      .written_in = invalid_value,
      .check = refuses_ranges_past_the_end,
  });
  add_memset_tests({
      .name = "RefusesRowsPastTheEnd",
      .sentence = "refuses a small box whose pitch puts its last row past the allocation.",
      .written_in = invalid_value,
      .check = refuses_rows_past_the_end,
      .applies_to = [](const MemsetCall& call) { return call.rank > 1; },
  });
  add_memset_tests({
      .name = "RefusesAPitchBelowTheWidth",
      .sentence = "refuses rows that are wider than the pitch, and sets nothing.",
      .written_in = invalid_value,
      .check = refuses_a_pitch_below_the_width,
      .applies_to = [](const MemsetCall& call) { return call.rank > 1; },
  });
}

}  // namespace
}  // namespace hipcts
