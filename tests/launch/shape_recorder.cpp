#include "tests/launch/shape_recorder.h"

#include "common/check/positions.h"
#include "common/harness.h"

namespace hipcts {
namespace {

std::size_t threads_of(const Launch& shape) { return volume(shape.grid) * volume(shape.block); }

}  // namespace

std::string describe(const Launch& shape) {
  const auto text = [](dim3 size) { return fmt::format("{}x{}x{}", size.x, size.y, size.z); };
  return fmt::format("grid {}, block {} and {} shared bytes", text(shape.grid), text(shape.block),
                     shape.shared_bytes);
}

ShapeRecorder::ShapeRecorder(const LaunchCall& call, const ShapeKernel& kernel, std::size_t threads)
    : call_(call),
      kernel_(kernel),
      module_(call.takes_module_function ? Module(kRecordShapeModule) : Module()),
      records_(threads, MemoryKind::pinned),
      word_(std::vector<unsigned>{0}, MemoryKind::pinned) {
  if (call.cooperative) {
    require_cooperative_launch();
  }
}

kernels::LaunchParameters ShapeRecorder::parameters(const Launch& shape) const {
  return {.kernel = kernel_.pointer,
          .function = module_.get() == nullptr ? nullptr : module_.function(kernel_.name),
          .grid = shape.grid,
          .block = shape.block,
          .shared_bytes = shape.shared_bytes,
          .stream = shape.stream,
          .out = reinterpret_cast<kernels::ShapeRecord*>(records_.data()),
          .word = word_.data(),
          .shared_words = static_cast<unsigned>(shape.shared_bytes / sizeof(unsigned))};
}

hipError_t ShapeRecorder::try_launch(kernels::LaunchParameters parameters) const {
  std::array<void*, 3> arguments{&parameters.out, &parameters.word, &parameters.shared_words};
  parameters.arguments = arguments.data();
  return call_.launch(parameters);
}

void ShapeRecorder::set_word(unsigned word) const { std::atomic_ref(*word_.host()).store(word); }

void ShapeRecorder::expect_recorded(const Launch& shape, unsigned word,
                                    std::source_location where) const {
  const dim3 block = shape.block;
  const dim3 grid = shape.grid;
  expect_each(
      fmt::format("{} of {} with {}", call_.name, kernel_.name, describe(shape)),
      std::vector(records_.host(), records_.host() + records_.size()),
      [&](unsigned rank) {
        if (rank >= threads_of(shape)) return poisoned<RecordWords>();
        return RecordWords{word + rank, block.x, block.y, block.z, grid.x, grid.y, grid.z};
      },
      where);
}

void ShapeRecorder::expect_not_run(std::string_view when, std::source_location where) const {
  count_values_checked(1);
  if (*records_.host() != poisoned<RecordWords>())
    fail(fmt::format("the kernel ran {}", when), where);
}

void ShapeRecorder::expect_runs(const Launch& shape) const {
  constexpr unsigned kWord = 0x5EED0123;
  set_word(kWord);
  const std::string what =
      fmt::format("{} of {} with {}", call_.name, kernel_.name, describe(shape));
  if (!expect_success(try_launch(parameters(shape)), what, shape.where)) return;
  synchronize();
  expect_recorded(shape, kWord, shape.where);
  std::fill_n(records_.host(), records_.size(), poisoned<RecordWords>());
}

void expect_runs(const LaunchCall& call, const ShapeKernel& kernel, const Launch& shape) {
  ShapeRecorder(call, kernel, threads_of(shape)).expect_runs(shape);
}

}  // namespace hipcts
