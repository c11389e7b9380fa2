#include "tests/copy/checked_copy.h"

#include "common/check/bad_calls.h"
#include "common/hip/bytes.h"
#include "kernels/copy/symbols.h"

namespace hipcts {
namespace {

bool has(const OperandKinds& kinds, OperandKind kind) {
  return std::ranges::find(kinds, kind) != kinds.end();
}

Extent in_bytes(const CopyCall& call, Extent extent) {
  if (call.uses_arrays()) extent.width *= MemoryOperand::kWordSize;
  return extent;
}

Point in_bytes(const CopyCall& call, Point point) {
  if (call.uses_arrays()) point.x *= MemoryOperand::kWordSize;
  return point;
}

CopyShape whole_shape(Extent box) {
  return {.box = box, .to_extent = box, .from_extent = box, .start = Start::at_base};
}

constexpr Extent kSymbolExtent{kernels::kSymbolWords * sizeof(unsigned)};

// By kernels alone, so that it owes nothing to the calls under test.
SymbolAccess device_symbol() {
  static void* const address = [] {
    // Without a copy, whose fault would reach every later test of this process.
    const Buffer<void*> located(1, MemoryKind::pinned);
    launch(kernels::locate_device_symbol, {1, 1}, located.data());
    synchronize();
    return *located.host();
  }();
  const auto write = [](const reference::Bytes& bytes) {
    const Buffer<std::uint8_t> staged(bytes);
    launch(kernels::store_device_symbol, covering(kernels::kSymbolWords),
           reinterpret_cast<const unsigned*>(staged.data()));
  };
  const auto read = [] {
    const Buffer<std::uint8_t> loaded(kSymbolExtent.size());
    launch(kernels::load_symbol, covering(kernels::kSymbolWords),
           reinterpret_cast<unsigned*>(loaded.data()), kernels::Space::device);
    return loaded.read();
  };
  return {address, write, read};
}

// No two operands of a test may start with the same bytes.
reference::Volume new_random_contents(Extent extent) {
  static std::string test;
  static std::uint64_t made = 0;
  if (std::exchange(test, current_test_name()) != current_test_name()) made = 0;
  return {extent, random_values<std::uint8_t>(extent.size(), ++made)};
}

MemoryOperand operand_holding(const reference::Volume& contents, OperandKind kind, int rank,
                              Start start) {
  if (kind != OperandKind::array && kind != OperandKind::symbol) {
    return MemoryOperand::in_buffer(kind, contents, start);
  }
  MemoryOperand operand = kind == OperandKind::array
                              ? MemoryOperand::in_word_array(contents.extent, rank)
                              : MemoryOperand::in_symbol(contents.extent, device_symbol());
  operand.write(contents.bytes);
  return operand;
}

}  // namespace

void add_copy_tests(const CopyPromise& promise, std::source_location where) {
  for (const CopyCall& call : copy_calls()) {
    if (promise.applies_to != nullptr && !promise.applies_to(call)) continue;
    // A per-thread form has no comment of its own.
    const Citation own_comment = hip_api(call.function.substr(0, call.function.find("_spt")));
    const Level level =
        call.uses_arrays() ? std::max(promise.level, Level::standard) : promise.level;
    add_test(
        test_name_for(call.function) + (call.is_with_arrays_suite ? "WithArrays" : ""),
        promise.name,
        {covers(call.function), from_level(level),
         promises(fmt::format("{} {}", call.function, promise.sentence),
                  promise.written_in.value_or(own_comment))},
        [&call, check = promise.check] { check(call); }, where);
  }
}

CopyShape inner_shape(int rank) {
  if (rank == 1) {
    return {.box = {301},
            .to_extent = {1024},
            .to_offset = {600},
            .from_extent = {768},
            .from_offset = {403}};
  }
  if (rank == 2) {
    return {.box = {37, 5},
            .to_extent = {64, 16},
            .to_offset = {7, 9},
            .from_extent = {48, 12},
            .from_offset = {5, 6}};
  }
  return {.box = {21, 3, 2},
          .to_extent = {32, 6, 7},
          .to_offset = {7, 2, 4},
          .from_extent = {40, 5, 6},
          .from_offset = {5, 1, 3}};
}

CopyShape usual_shape(const CopyCall& call, OperandKind to, OperandKind from) {
  CopyShape shape = inner_shape(call.rank);
  if (call.takes_array_as_bytes()) return whole_shape(shape.box);
  const OperandKind memory = to == OperandKind::array ? from : to;
  if (!call.uses_arrays() || memory == OperandKind::array || memory == OperandKind::pageable)
    return shape;
  (to == memory ? shape.to_extent : shape.from_extent) = shape.box;
  (to == memory ? shape.to_offset : shape.from_offset) = {};
  shape.start = Start::at_base;
  return shape;
}

CheckedOperand::CheckedOperand(OperandKind kind, Extent extent, int rank, Start start)
    : expected(new_random_contents(kind == OperandKind::symbol ? kSymbolExtent : extent)),
      memory(operand_holding(expected, kind, rank, start)) {}

void CheckedOperand::scramble_in(hipStream_t stream) {
  enqueue_scramble(memory.kernel_address(), expected.bytes.size(), stream);
  scramble(expected.bytes);
}

CheckedCopy::CheckedCopy(const CopyCall& call, OperandKind to_kind, OperandKind from_kind,
                         const CopyShape& shape)
    : to(to_kind, in_bytes(call, shape.to_extent), call.rank, shape.start),
      from(from_kind, in_bytes(call, shape.from_extent), call.rank, shape.start),
      arguments{to.memory.at(in_bytes(call, shape.to_offset)),
                from.memory.at(in_bytes(call, shape.from_offset)), in_bytes(call, shape.box),
                memcpy_kind(to_kind, from_kind)},
      call_(call) {}

std::string CheckedCopy::name() const {
  return fmt::format("{} from {} to {}", call_.function, name_of(arguments.from.kind),
                     name_of(arguments.to.kind));
}

void CheckedCopy::update_expected() {
  reference::copy_box(to.expected, arguments.to.offset, from.expected, arguments.from.offset,
                      arguments.box);
}

void CheckedCopy::expect_contents(std::source_location where) const {
  synchronize();
  const reference::Bytes got = to.memory.read();
  if (!expect_values(name() + ", the destination", got, to.expected.bytes, where)) {
    // Tells an overrun from a copy that is short or starts early.
    const auto after_box = [&](const reference::Bytes& bytes) {
      return reference::bytes_after_box(bytes, to.expected.extent, arguments.to.offset,
                                        arguments.box);
    };
    if (arguments.box.size() != 0 && after_box(got) != after_box(to.expected.bytes)) {
      fail(name() + " changed bytes after its box");
    }
  }
  expect_values(name() + ", the source", from.memory.read(), from.expected.bytes, where);
}

void CheckedCopy::expect_copies(std::source_location where) {
  if (!expect_success(invoke(), name(), where)) return;
  update_expected();
  expect_contents(where);
}

bool CheckedCopy::expect_changes_nothing(const Errors& allowed, std::source_location where) const {
  if (!expect_error(invoke(), allowed, name(), where)) return false;
  expect_contents(where);
  return true;
}

void for_each_whole_array_copy(const CopyCall& call,
                               const std::function<void(CheckedCopy&)>& check) {
  const Extent whole = inner_shape(call.rank).to_extent;
  for_each_pair_of_kinds(call, {OperandKind::array, OperandKind::device},
                         [&](OperandKind to, OperandKind from) {
                           if (to == from) return;
                           CheckedCopy copy(call, to, from, whole_shape(whole));
                           check(copy);
                         });
}

bool joins_arrays_and_device_memory(const CopyCall& call) {
  return call.uses_arrays() &&
         (has(call.to, OperandKind::device) || has(call.from, OperandKind::device));
}

void for_each_pair_of_kinds(const CopyCall& call, const OperandKinds& allowed,
                            const std::function<void(OperandKind, OperandKind)>& check) {
  const bool has_managed = has_managed_memory();
  const auto is_allowed = [&](OperandKind kind) {
    if (kind == OperandKind::managed && !has_managed) return false;
    return allowed.empty() || has(allowed, kind);
  };
  for (const OperandKind to : call.to) {
    for (const OperandKind from : call.from) {
      const bool has_array = to == OperandKind::array || from == OperandKind::array;
      if (is_allowed(to) && is_allowed(from) && has_array == call.uses_arrays()) check(to, from);
    }
  }
}

}  // namespace hipcts
