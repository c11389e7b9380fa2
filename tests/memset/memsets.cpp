#include "common/check/bad_calls.h"
#include "common/check/default_streams.h"
#include "common/harness.h"
#include "common/hip/bytes.h"
#include "tests/memset/calls.h"

namespace hipcts {
namespace {

using reference::Point;

// Its bytes differ, and those of the narrower calls' values have their top bits set.
constexpr std::uint32_t kFill = 0xC1D2E3F4;

// Random bytes, a model of them, and a memset of a box among them.
struct Trial {
  Trial(const MemsetCall& call, Extent extent, Point corner, Extent box,
        MemoryKind kind = MemoryKind::device)
      : call(call),
        model{extent, random_values<std::uint8_t>(extent.size())},
        buffer(model.bytes, kind),
        corner(corner),
        fill{buffer.data() + extent.offset_of(corner), extent, box, kFill, nullptr} {}

  // A box that is off every edge.
  explicit Trial(const MemsetCall& call, MemoryKind kind = MemoryKind::device)
      : Trial(call, limited({64, 7, 5}, call.rank), {12, call.rank > 1, call.rank > 2},
              limited({36, 4, 3}, call.rank), kind) {}

  static Extent limited(Extent extent, int rank) {
    return {extent.width, rank > 1 ? extent.height : 1, rank > 2 ? extent.depth : 1};
  }

  hipError_t make_call() const { return call.make(fill); }
  void update_model() { reference::fill_box(model, corner, fill.box, fill.value, call.value_size); }

  void expect_modelled_bytes() const {
    synchronize();
    expect_values(call.function, buffer.read(), model.bytes);
  }

  void expect_fills() {
    if (!expect_success(make_call(), call.function)) return;
    update_model();
    expect_modelled_bytes();
  }

  const MemsetCall& call;
  reference::Volume model;
  Buffer<std::uint8_t> buffer;
  Point corner;
  Fill fill;
};

// Runtimes split a fill into a head, a body of wide stores and a tail.
void fills_every_shape(const MemsetCall& call) {
  std::vector<Extent> boxes{{7}, {8}, {17}, {255}, {4095}, {4096}, {4097}, {70001}};
  if (call.rank == 2) boxes = {{1, 9}, {67, 1}, {16, 4}, {64, 3}, {257, 5}};
  if (call.rank == 3) boxes = {{9, 1, 1}, {1, 1, 5}, {1, 5, 1}, {16, 4, 2}, {67, 3, 4}};
  for (Extent box : boxes) {
    box.width *= call.value_size;
    for (const std::size_t margin : {0, 1, 2, 7, 16}) {
      SCOPED_TRACE(
          fmt::format("{} x {} x {} bytes, margin {}", box.width, box.height, box.depth, margin));
      const Point corner{margin * call.value_size, call.rank > 1 ? margin % 3 : 0,
                         call.rank > 2 ? margin % 2 : 0};
      const Extent extent{box.width + 2 * corner.x, box.height + corner.y, box.depth + corner.z};
      Trial(call, extent, corner, box).expect_fills();
    }
  }
}

// All head and no body: every run of values within 16 aligned bytes.
void fills_part_of_a_word(const MemsetCall& call) {
  for (std::size_t first = 0; first < 16; first += call.value_size) {
    for (std::size_t size = call.value_size; first + size <= 16; size += call.value_size) {
      SCOPED_TRACE(fmt::format("{} bytes at offset {}", size, first));
      Trial(call, {32}, {first}, {size}).expect_fills();
    }
  }
}

// The rows are contiguous and the slices are not.
void skips_the_rows_between_slices(const MemsetCall& call) {
  Trial(call, {64, 7, 4}, {}, {64, 3, 4}).expect_fills();
}

void fills_every_kind_of_memory(const MemsetCall& call) {
  const bool has_managed = has_managed_memory();
  for (const MemoryKind kind :
       {MemoryKind::device, MemoryKind::pinned, MemoryKind::registered, MemoryKind::managed}) {
    if (kind == MemoryKind::managed && !has_managed) continue;
    SCOPED_TRACE(name_of(kind));
    Trial(call, kind).expect_fills();
  }
}

// Runtimes have short cuts for zero and for values whose bytes are all alike.
void fills_with_every_value(const MemsetCall& call) {
  Trial trial(call);
  for (const std::uint32_t value :
       {0U, 0xFFFFFFFFU, 1U, 0x80U, 0x100U, 0x8000U, 0x80000000U, 0x7F7F7F7FU}) {
    SCOPED_TRACE(show(value));
    trial.fill.value = value;
    trial.expect_fills();
  }
}

void fills_nothing_for_an_empty_box(const MemsetCall& call) {
  for (int axis = 0; axis < call.rank; ++axis) {
    Trial trial(call);
    *std::array{&trial.fill.box.width, &trial.fill.box.height, &trial.fill.box.depth}.at(axis) = 0;
    trial.expect_fills();
  }
}

// Kernels change the bytes before and after the memset, so any other order leaves other bytes.
void keeps_stream_order(const MemsetCall& call) {
  Trial trial(call);
  const auto scramble_in = [&](hipStream_t stream) {
    enqueue_scramble(trial.buffer.data(), trial.buffer.size(), stream);
    scramble(trial.model.bytes);
  };
  // On NVIDIA a kernel's first launch would wait for the hold.
  scramble_in(nullptr);
  synchronize();
  for_each_stream(call.issue, [&](hipStream_t stream, hipStream_t argument) {
    trial.fill.stream = argument;
    {
      const HeldStream held(stream);
      scramble_in(stream);
      const std::jthread releaser = held.release_soon();
      REQUIRE_HIP(trial.make_call());
      trial.update_model();
      scramble_in(stream);
    }
    trial.expect_modelled_bytes();
  });
}

// hip_runtime_api.h: "asynchronous with respect to the host".
void returns_without_waiting(const MemsetCall& call) {
  Trial trial(call);
  const Stream stream(hipStreamNonBlocking);
  trial.fill.stream = stream;
  trial.expect_fills();
  const HeldStream held(stream);
  held.expect_does_not_block(call.function, [&] { return trial.make_call(); });
}

// CUDA: a synchronous memset may return early "except when the target is pinned host memory".
void returns_once_pinned_memory_is_filled(const MemsetCall& call) {
  Trial trial(call, MemoryKind::pinned);
  const HeldStream held(default_stream_of(call.issue));
  held.expect_blocks(call.function, [&] { return trial.make_call(); });
  const reference::Bytes on_return(trial.buffer.host(), trial.buffer.host() + trial.buffer.size());
  trial.update_model();
  expect_values("bytes on return", on_return, trial.model.bytes);
}

void avoids_the_null_stream(const MemsetCall& call) {
  Trial trial(call);
  expect_avoids_the_null_stream(call.function, [&] { return trial.make_call(); });
  trial.update_model();
  trial.expect_modelled_bytes();
}

void refuses_null(const MemsetCall& call) {
  Trial trial(call);
  void* const first = std::exchange(trial.fill.first, nullptr);
  expect_error(trial.make_call(), {hipErrorInvalidValue}, call.function);
  trial.fill.first = first;
  trial.expect_fills();
}

// The allocation ends well inside a page, so a runtime that goes ahead does not fault the device.
void expect_refused_past_1024_bytes(const MemsetCall& call, std::size_t offset, Extent extent,
                                    Extent box) {
  const DeviceMemory memory = allocate_device_memory(1024);
  const auto bytes = random_values<std::uint8_t>(1024);
  write_bytes(memory, bytes);
  const hipError_t result = call.make({offset_by(memory, offset), extent, box, kFill, nullptr});
  const bool refused = expect_error(result, {hipErrorInvalidValue}, call.function);
  synchronize();
  // CUDA fills the slices that fit before it refuses the rest.
  if (refused && box.depth == 1)
    expect_values("bytes after the refusal", read_bytes(memory, bytes.size()), bytes);
}

void refuses_ranges_past_the_end(const MemsetCall& call) {
  for (const auto& [offset, size] : {std::pair{0, 1028}, {4, 1024}, {512, 1024}, {1020, 8}}) {
    SCOPED_TRACE(fmt::format("{} bytes at offset {} of 1024", size, offset));
    const auto bytes = static_cast<std::size_t>(size);
    const Extent box = call.rank == 1 ? Extent{bytes} : Extent{bytes / 2, 2};
    expect_refused_past_1024_bytes(call, offset, box, box);
  }
}

// The box has far fewer bytes than the allocation, but its last row starts at the end.
void refuses_rows_past_the_end(const MemsetCall& call) {
  expect_refused_past_1024_bytes(call, 0, {256, 5}, {16, 5});
  if (call.rank == 3) expect_refused_past_1024_bytes(call, 0, {128, 4, 3}, {16, 1, 3});
}

void refuses_a_pitch_below_the_width(const MemsetCall& call) {
  Trial trial(call);
  trial.fill.extent.width = trial.fill.box.width - 1;
  if (expect_error(trial.make_call(), {hipErrorInvalidValue}, call.function))
    trial.expect_modelled_bytes();
}

CONFORMANCE_TABLE(Memsets) {
  for (const MemsetCall& call : kMemsetCalls) {
    const auto add = [&](const char* promise, void (*check)(const MemsetCall&),
                         Level level = Level::standard) {
      add_test(test_name_for(call.function), promise, {covers(call.function), from_level(level)},
               [&call, check] { check(call); });
    };
    add("FillsEveryKindOfMemory", fills_every_kind_of_memory, Level::smoke);
    add("FillsEveryShape", fills_every_shape);
    if (call.rank == 1 && call.issue == StreamChoice::null_stream)
      add("FillsPartOfAWord", fills_part_of_a_word);
    add("FillsWithEveryValue", fills_with_every_value);
    add("FillsNothingForAnEmptyBox", fills_nothing_for_an_empty_box);
    if (call.rank == 3) add("SkipsTheRowsBetweenSlices", skips_the_rows_between_slices);

    add("KeepsStreamOrder", keeps_stream_order);
    if (call.issue == StreamChoice::given || call.issue == StreamChoice::given_or_per_thread) {
      add("ReturnsWithoutWaiting", returns_without_waiting);
    } else {
      add("ReturnsOncePinnedMemoryIsFilled", returns_once_pinned_memory_is_filled);
    }
    if (default_stream_of(call.issue) != nullptr)
      add("AvoidsTheNullStream", avoids_the_null_stream);

    add("RefusesNull", refuses_null);
    add("RefusesRangesPastTheEnd", refuses_ranges_past_the_end);
    if (call.rank > 1) add("RefusesRowsPastTheEnd", refuses_rows_past_the_end);
    if (call.rank > 1) add("RefusesAPitchBelowTheWidth", refuses_a_pitch_below_the_width);
  }
}

}  // namespace
}  // namespace hipcts
