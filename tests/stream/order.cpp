#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"

namespace hipcts {
namespace {

void expect_kernels_in_order(const AnyStream& stream) {
  const Trail trail;
  const HeldStream held(stream);
  Trail::Steps steps(by_level(5, 40, 200));
  std::iota(steps.begin(), steps.end(), 1);
  for (const unsigned step : steps) trail.enqueue(stream, step);
  trail.expect_around_release(held, {}, steps);
}

// Copies may run on other engines than kernels do. Each stage reads what the one before it wrote.
void expect_mixed_work_in_order(const AnyStream& stream) {
  constexpr unsigned kCount = 20'001;
  const auto words = random_values<unsigned>(kCount);
  const Buffer<unsigned> input(words, MemoryKind::pinned);
  const Buffer<unsigned> output(kCount, MemoryKind::pinned);
  const Buffer<unsigned> first(kCount);
  const Buffer<unsigned> second(kCount);
  const std::size_t bytes = input.size_bytes();
  expect_stream_works(stream);
  const HeldStream held(stream);
  REQUIRE_HIP(hipMemcpyAsync(first.data(), input.host(), bytes, hipMemcpyHostToDevice, stream));
  launch(kernels::triple_and_add, covering(kCount, stream), first.data(), first.data(), kCount, 1);
  REQUIRE_HIP(hipMemcpyAsync(second.data(), first.data(), bytes, hipMemcpyDeviceToDevice, stream));
  REQUIRE_HIP(hipMemsetAsync(first.data(), 0, bytes, stream));
  REQUIRE_HIP(hipMemcpyAsync(output.host(), second.data(), bytes, hipMemcpyDeviceToHost, stream));
  held.linger();
  EXPECT_EQ(output.host()[0], poisoned<unsigned>()) << "the last copy overtook the hold";
  held.release();
  REQUIRE_HIP(hipStreamSynchronize(stream));
  expect_mapped(
      "word * 3 + 1", std::vector(output.host(), output.host() + kCount),
      [](unsigned word) { return word * 3 + 1; }, words);
  expect_all("cleared words", first.read(), 0);
}

void expect_query_follows(hipStream_t stream, const std::function<hipError_t()>& query) {
  const Trail trail;
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  held.linger();
  EXPECT_HIP_ERROR(query(), hipErrorNotReady);
  held.release();
  EXPECT_TRUE(eventually([&] { return query() == hipSuccess; })) << "the stream never became ready";
  trail.expect("once the query succeeds", {1});
}

void expect_synchronize_waits(hipStream_t stream, const std::function<hipError_t()>& call) {
  const Trail trail;
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  held.expect_blocks("synchronizing the stream", call);
  trail.expect("after synchronizing", {1});
}

CONFORMANCE_TABLE(StreamOrder) {
  add_test_per_stream_kind("StreamOrder", "KernelsRunInOrder", covers("hipLaunchKernel"), Trait(),
                           expect_kernels_in_order);
  add_test_per_stream_kind("StreamOrder", "CopiesAndKernelsRunInOrder",
                           covers("hipMemcpyAsync", "hipLaunchKernel"), Trait(),
                           expect_mixed_work_in_order);
  add_test_per_stream_kind("StreamQuery", "IsNotReadyUntilWorkEnds", covers("hipStreamQuery"),
                           Trait(), [](const AnyStream& stream) {
                             expect_query_follows(stream, [&] { return hipStreamQuery(stream); });
                           });
  add_test_per_stream_kind("StreamSynchronize", "WaitsForAllWork", covers("hipStreamSynchronize"),
                           Trait(), [](const AnyStream& stream) {
                             expect_synchronize_waits(stream,
                                                      [&] { return hipStreamSynchronize(stream); });
                           });
}

CONFORMANCE_TEST(StreamQuery, ANewStreamIsReady, covers("hipStreamQuery")) {
  EXPECT_HIP_SUCCESS(hipStreamQuery(Stream(hipStreamNonBlocking)));
}

CONFORMANCE_TEST(StreamSynchronize, IgnoresOtherStreams, covers("hipStreamSynchronize")) {
  const Trail trail;
  const auto other = separate_stream(hipStreamDefault);
  const Stream stream;
  const HeldStream held(stream);
  trail.enqueue(other, 1);
  held.expect_does_not_block("hipStreamSynchronize of another stream",
                             [&] { return hipStreamSynchronize(other); });
  trail.expect("after synchronizing", {1});
}

// The null stream and blocking streams wait for each other's earlier work. The per-thread stream is
// a blocking stream.
void expect_second_waits_for_first(hipStream_t first, hipStream_t second) {
  const Trail trail;
  const HeldStream held(first);
  trail.enqueue(first, 1);
  trail.enqueue(second, 2);
  trail.expect_around_release(held, {}, {1, 2});
}

void expect_second_overtakes_first(hipStream_t first, hipStream_t second) {
  const Trail trail;
  const HeldStream held(first);
  trail.enqueue(first, 1);
  trail.enqueue(second, 2);
  trail.expect_around_release(held, {2}, {2, 1});
}

const Trait kCreation = covers("hipStreamCreateWithPriority", "hipLaunchKernel");

CONFORMANCE_TEST(NullStream, WaitsForBlockingStreams, kCreation) {
  expect_second_waits_for_first(separate_stream(hipStreamDefault), nullptr);
}

CONFORMANCE_TEST(NullStream, HoldsBackBlockingStreams, kCreation) {
  expect_second_waits_for_first(nullptr, separate_stream(hipStreamDefault));
}

CONFORMANCE_TEST(NullStream, DoesNotWaitForNonBlockingStreams, kCreation) {
  expect_second_overtakes_first(separate_stream(), nullptr);
}

CONFORMANCE_TEST(NullStream, DoesNotHoldBackNonBlockingStreams, kCreation) {
  expect_second_overtakes_first(nullptr, separate_stream());
}

CONFORMANCE_TEST(NullStream, WaitsForThePerThreadStream, covers("hipLaunchKernel")) {
  expect_second_waits_for_first(hipStreamPerThread, nullptr);
}

CONFORMANCE_TEST(NullStream, HoldsBackThePerThreadStream, covers("hipLaunchKernel")) {
  expect_second_waits_for_first(nullptr, hipStreamPerThread);
}

CONFORMANCE_TEST(LegacyStream, WaitsForBlockingStreams, kCreation) {
  expect_second_waits_for_first(separate_stream(hipStreamDefault), legacy_stream());
}

CONFORMANCE_TEST(LegacyStream, HoldsBackBlockingStreams, kCreation) {
  expect_second_waits_for_first(legacy_stream(), separate_stream(hipStreamDefault));
}

CONFORMANCE_TEST(NullStream, OrdersTwoBlockingStreamsAroundItsWork, kCreation) {
  const Trail trail;
  const Stream before;
  const auto after = separate_stream(hipStreamDefault);
  const HeldStream held(before);
  trail.enqueue(before, 1);
  trail.enqueue(nullptr, 2);
  trail.enqueue(after, 3);
  trail.expect_around_release(held, {}, {1, 2, 3});
}

// hip_runtime_api.h: with the null stream the call waits "for other streams on the same device".
CONFORMANCE_TEST(NullStream, SynchronizingItWaitsForBlockingStreams,
                 covers("hipStreamSynchronize")) {
  expect_synchronize_waits(separate_stream(hipStreamDefault),
                           [] { return hipStreamSynchronize(nullptr); });
}

CONFORMANCE_TEST(NullStream, SynchronizingItIgnoresNonBlockingStreams,
                 covers("hipStreamSynchronize")) {
  const auto stream = separate_stream();
  const HeldStream held(stream);
  held.expect_does_not_block("hipStreamSynchronize of the null stream",
                             [] { return hipStreamSynchronize(nullptr); });
}

CONFORMANCE_TEST(StreamOrder, BlockingStreamsDoNotWaitForEachOther, kCreation) {
  expect_second_overtakes_first(Stream(), separate_stream(hipStreamDefault));
}

CONFORMANCE_TEST(PerThreadStream, DoesNotWaitForBlockingStreams, kCreation) {
  expect_second_overtakes_first(separate_stream(hipStreamDefault), hipStreamPerThread);
}

CONFORMANCE_TEST(PerThreadStream, EachThreadHasItsOwn, covers("hipStreamQuery"), fresh_process(),
                 from_level(Level::standard)) {
  select_test_device();
  const Trail trail;
  const HeldStream held(hipStreamPerThread);
  trail.enqueue(hipStreamPerThread, 1);
  BackgroundCall other([&] {
    trail.enqueue(hipStreamPerThread, 2);
    EXPECT_TRUE(eventually([] { return hipStreamQuery(hipStreamPerThread) == hipSuccess; }));
  });
  trail.expect_around_release(held, {2}, {2, 1});
  other.join();
}

// An _spt call takes null for the per-thread stream, which other blocking streams do not hold back.
CONFORMANCE_TEST(PerThreadStream, QuerySptLooksAtIt, covers("hipStreamQuery_spt")) {
  const auto query = [] { return hipStreamQuery_spt(nullptr); };
  expect_query_follows(hipStreamPerThread, query);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  EXPECT_TRUE(eventually([&] { return query() == hipSuccess; })) << "it looks at other streams";
}

CONFORMANCE_TEST(PerThreadStream, SynchronizeSptWaitsForIt, covers("hipStreamSynchronize_spt")) {
  const auto call = [] { return hipStreamSynchronize_spt(nullptr); };
  expect_synchronize_waits(hipStreamPerThread, call);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  held.expect_does_not_block("hipStreamSynchronize_spt", call);
}

CONFORMANCE_TEST(StreamQuery, SptLooksAtAGivenStream, covers("hipStreamQuery_spt")) {
  const Stream stream(hipStreamNonBlocking);
  expect_query_follows(stream, [&] { return hipStreamQuery_spt(stream.get()); });
}

CONFORMANCE_TEST(StreamSynchronize, SptWaitsForAGivenStream, covers("hipStreamSynchronize_spt")) {
  const Stream stream(hipStreamNonBlocking);
  expect_synchronize_waits(stream, [&] { return hipStreamSynchronize_spt(stream.get()); });
}

}  // namespace
}  // namespace hipcts
