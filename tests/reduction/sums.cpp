#include "common/harness.h"
#include "tests/reduction/tree_sum.h"

namespace hipcts {
namespace {

constexpr Summand kSumBelow1024 = 523776;

std::vector<Summand> below_1024() {
  std::vector<Summand> values(1024);
  std::iota(values.begin(), values.end(), 0);
  return values;
}

// Past 32 bits, of both signs, and too small to overflow.
std::vector<Summand> random_summands(std::size_t count) {
  auto values = random_values<Summand>(count, count);
  for (Summand& value : values) value /= 1 << 24;
  return values;
}

Summand plain_sum(const std::vector<Summand>& values) {
  return std::accumulate(values.begin(), values.end(), Summand{0});
}

std::span<const Summand> all_of(const Buffer<Summand>& buffer) {
  return {buffer.data(), buffer.size()};
}

void expect_sum(const Buffer<Summand>& result, Summand want) {
  expect_all("the sum", std::vector{*result.host()}, want);
}

void check_sum(Executor executor, const std::vector<Summand>& values, Summand want,
               unsigned block = 256) {
  SCOPED_TRACE(fmt::format("{} values, blocks of {}", values.size(), block));
  const Buffer<Summand> input(values, MemoryKind::pinned);
  const Buffer<Summand> result(1, MemoryKind::pinned);
  const Stream stream;
  TreeSum sum(stream, values.size(), block);
  sum.enqueue(executor, all_of(input), result.data());
  stream.synchronize();
  expect_sum(result, want);
}

void check_awkward_lengths(Executor executor) {
  for (const int count : {0, 1, 2, 3, 63, 65, 255, 257, 1000, by_level(4099, 65537, 4'194'305)}) {
    const auto values = random_summands(count);
    check_sum(executor, values, plain_sum(values));
  }
}

// The values change after the sum is enqueued, so it must run later, and read them in place.
void check_asynchronous(Executor executor) {
  const Buffer<Summand> input(1024, MemoryKind::pinned);
  const Buffer<Summand> result(1, MemoryKind::pinned);
  const Stream stream;
  TreeSum sum(stream, input.size());
  const HeldStream held(stream);
  sum.enqueue(executor, all_of(input), result.data());
  held.linger();
  EXPECT_EQ(*result.host(), poisoned<Summand>()) << "the sum ran ahead of its stream";
  std::ranges::copy(below_1024(), input.host());
  held.release();
  stream.synchronize();
  expect_sum(result, kSumBelow1024);
}

// Each processor sums a part, and then `last` adds the two, with no wait in between.
void check_split(Executor on_cpu, Executor last) {
  const Buffer<Summand> input(below_1024(), MemoryKind::pinned);
  for (const std::size_t on_gpu : {0, 1, 512, 777, 1024}) {
    SCOPED_TRACE(fmt::format("{} values on the GPU", on_gpu));
    const Buffer<Summand> parts(2, MemoryKind::pinned);
    const Buffer<Summand> result(1, MemoryKind::pinned);
    const Stream stream;
    TreeSum sum(stream, input.size());
    sum.enqueue(Executor::gpu, all_of(input).first(on_gpu), parts.data());
    sum.enqueue(on_cpu, all_of(input).subspan(on_gpu), parts.data() + 1);
    sum.enqueue(last, all_of(parts), result.data());
    stream.synchronize();
    expect_sum(result, kSumBelow1024);
  }
}

CONFORMANCE_TABLE(Reduction) {
  const std::tuple<const char*, Executor, const char*> executors[] = {
      {"GpuReduction", Executor::gpu, "hipModuleLaunchKernel"},
      {"CallbackReduction", Executor::stream_callback, "hipStreamAddCallback"},
      {"HostFunctionReduction", Executor::host_function, "hipLaunchHostFunc"}};

  for (const auto& [suite, where, call] : executors) {
    const Executor executor = where;
    add_test(suite, "SumsTheNumbersBelow1024", {covers(call)},
             [=] { check_sum(executor, below_1024(), kSumBelow1024, 1024); });
    add_test(suite, "SumsAwkwardLengths", {covers(call)}, [=] { check_awkward_lengths(executor); });
    add_test(suite, "WaitsForItsTurnAndReadsInPlace", {covers(call)},
             [=] { check_asynchronous(executor); });
    if (executor == Executor::gpu) continue;
    add_test(suite, "SharesASumThatTheGpuFinishes", {covers(call)},
             [=] { check_split(executor, Executor::gpu); });
    add_test(suite, "FinishesASumSharedWithTheGpu", {covers(call)},
             [=] { check_split(executor, executor); });
  }
}

CONFORMANCE_TEST(GpuReduction, SumsOverSeveralBlocksOfEachSize,
                 covers("hipModuleLaunchKernel", "__syncthreads")) {
  const auto values = random_summands(2500);
  for (unsigned block = 2; block <= 1024; block *= 2) {
    check_sum(Executor::gpu, values, plain_sum(values), block);
  }
}

CONFORMANCE_TEST(GpuReduction, SumsInTheNullStream, covers("hipDeviceSynchronize")) {
  const Buffer<Summand> input(below_1024(), MemoryKind::pinned);
  const Buffer<Summand> result(1, MemoryKind::pinned);
  TreeSum sum(nullptr, input.size());
  sum.enqueue(Executor::gpu, all_of(input), result.data());
  REQUIRE_HIP(hipDeviceSynchronize());
  expect_sum(result, kSumBelow1024);
}

}  // namespace
}  // namespace hipcts
