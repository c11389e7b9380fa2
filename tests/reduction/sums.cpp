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

void check_uneven_lengths(Executor executor) {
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

struct SumCall {
  const char* suite;
  Executor executor;
  const char* function;
};

void add_sum(const SumCall& call, const char* name, const char* promise, std::function<void()> body,
             std::source_location where = std::source_location::current()) {
  Citation written_in = hip_api(call.function);
  if (call.executor == Executor::gpu) written_in = written_in + cuda_guide("Streams");
  add_test(call.suite, name,
           {covers(call.function),
            promises(fmt::format("Work enqueued by {} {}.", call.function, promise), written_in)},
           std::move(body), where);
}

CONFORMANCE_TABLE(Reduction) {
  const SumCall calls[] = {{"GpuReduction", Executor::gpu, "hipModuleLaunchKernel"},
                           {"CallbackReduction", Executor::stream_callback, "hipStreamAddCallback"},
                           {"HostFunctionReduction", Executor::host_function, "hipLaunchHostFunc"}};

  for (const SumCall& call : calls) {
    const Executor executor = call.executor;
    add_sum(call, "SumsTheNumbersBelow1024", "has summed pinned memory when its stream is done",
            [=] { check_sum(executor, below_1024(), kSumBelow1024, 1024); });
    add_sum(call, "SumsAwkwardLengths", "sums 64-bit values exactly, from none to many blocks",
            [=] { check_uneven_lengths(executor); });
    add_sum(call, "WaitsForItsTurnAndReadsInPlace",
            "runs after earlier work, and reads pinned memory as it is then",
            [=] { check_asynchronous(executor); });
    if (executor == Executor::gpu) continue;
    add_sum(call, "SharesASumThatTheGpuFinishes",
            "ends before the next kernel, which reads its result",
            [=] { check_split(executor, Executor::gpu); });
    add_sum(call, "FinishesASumSharedWithTheGpu",
            "reads the results of earlier kernels and host work in its stream",
            [=] { check_split(executor, executor); });
  }
}

CONFORMANCE_TEST(
    GpuReduction, SumsOverSeveralBlocksOfEachSize, covers("hipModuleLaunchKernel", "__syncthreads"),
    promises("A tree sum in dynamic shared memory is exact in blocks of each power of two from 2 "
             "to 1024.",
             hip_api("hipModuleLaunchKernel") +
                 hip_manual("HIP C++ language extensions, Synchronization functions"))) {
  const auto values = random_summands(2500);
  for (unsigned block = 2; block <= 1024; block *= 2) {
    check_sum(Executor::gpu, values, plain_sum(values), block);
  }
}

CONFORMANCE_TEST(GpuReduction, SumsInTheNullStream, covers("hipDeviceSynchronize"),
                 promises("After hipDeviceSynchronize, the host reads what the null stream's "
                          "kernels wrote to pinned memory.",
                          hip_api("hipDeviceSynchronize"))) {
  const Buffer<Summand> input(below_1024(), MemoryKind::pinned);
  const Buffer<Summand> result(1, MemoryKind::pinned);
  TreeSum sum(nullptr, input.size());
  sum.enqueue(Executor::gpu, all_of(input), result.data());
  REQUIRE_HIP(hipDeviceSynchronize());
  expect_sum(result, kSumBelow1024);
}

}  // namespace
}  // namespace hipcts
