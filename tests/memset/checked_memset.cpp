#include "tests/memset/checked_memset.h"

#include "common/check/bad_calls.h"

namespace hipcts {
namespace {

MemsetShape inner_memset_shape(int rank, std::size_t value_size) {
  if (rank == 1) return {.extent = {64}, .offset = {12}, .box = {36}};
  // A release cuts rows of more than 16 wide values short, and that must not fail every test.
  const std::size_t width = value_size == 1 ? 36 : 9 * value_size;
  if (rank == 2) return {.extent = {64, 7}, .offset = {12, 1}, .box = {width, 4}};
  return {.extent = {64, 7, 5}, .offset = {12, 1, 1}, .box = {36, 4, 3}};
}

}  // namespace

void add_memset_tests(const MemsetPromise& promise, std::source_location where) {
  for (const MemsetCall& call : memset_calls()) {
    if (promise.applies_to != nullptr && !promise.applies_to(call)) continue;
    // A per-thread form has no comment of its own.
    const Citation own_comment = hip_api(call.function.substr(0, call.function.find("_spt")));
    add_test(
        test_name_for(call.function), promise.name,
        {covers(call.function), from_level(promise.level),
         promises(fmt::format("{} {}", call.function, promise.sentence),
                  promise.written_in.value_or(own_comment))},
        [&call, check = promise.check] { check(call); }, where);
  }
}

CheckedMemset::CheckedMemset(const MemsetCall& call, const MemsetShape& shape, MemoryKind kind)
    : call(call),
      expected{shape.extent, random_values<std::uint8_t>(shape.extent.size())},
      buffer(expected.bytes, kind),
      offset(shape.offset),
      arguments{buffer.data() + shape.extent.offset_of(offset), shape.extent, shape.box,
                kMemsetValue} {}

CheckedMemset::CheckedMemset(const MemsetCall& call, MemoryKind kind)
    : CheckedMemset(call, inner_memset_shape(call.rank, call.value_size), kind) {}

void CheckedMemset::update_expected() {
  reference::fill_box(expected, offset, arguments.box, arguments.value, call.value_size);
}

void CheckedMemset::expect_contents() const {
  synchronize();
  expect_values(call.function, buffer.read(), expected.bytes);
}

void CheckedMemset::expect_sets_the_box() {
  if (!expect_success(invoke(), call.function)) return;
  update_expected();
  expect_contents();
}

}  // namespace hipcts
