#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "tests/stream/citations.h"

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
  add_test_per_stream_kind(
      "StreamOrder", "KernelsRunInOrder", covers("hipLaunchKernel"),
      promises("Kernels in one stream run in the order of their launches.", cuda_guide("Streams")),
      expect_kernels_in_order);
  // On HIP 5.2 a memset waits for its stream whenever the stream's buffer of patterns is full, and
  // other tests' memsets fill that of a default stream.
  const Trait copies_in_a_fresh_process = [](TestTraits& traits) {
    covers("hipMemcpyAsync", "hipLaunchKernel")(traits);
    fresh_process()(traits);
  };
  add_test_per_stream_kind(
      "StreamOrder", "CopiesAndKernelsRunInOrder", copies_in_a_fresh_process,
      promises("Each copy, kernel and memset in a stream sees the results of those before it.",
               cuda_guide("Streams")),
      expect_mixed_work_in_order);
  add_test_per_stream_kind(
      "StreamQuery", "IsNotReadyUntilWorkEnds", covers("hipStreamQuery"),
      promises(
          "hipStreamQuery returns hipErrorNotReady while the stream has work, and then hipSuccess.",
          hip_api("hipStreamQuery")),
      [](const AnyStream& stream) {
        expect_query_follows(stream, [&] { return hipStreamQuery(stream); });
      });
  add_test_per_stream_kind(
      "StreamSynchronize", "WaitsForAllWork", covers("hipStreamSynchronize"),
      promises("hipStreamSynchronize returns only when the stream's work has ended.",
               hip_api("hipStreamSynchronize")),
      [](const AnyStream& stream) {
        expect_synchronize_waits(stream, [&] { return hipStreamSynchronize(stream); });
      });
}

CONFORMANCE_TEST(StreamQuery, ANewStreamIsReady, covers("hipStreamQuery"),
                 promises("hipStreamQuery returns hipSuccess for a stream that has had no work.",
                          hip_api("hipStreamQuery"))) {
  EXPECT_HIP_SUCCESS(hipStreamQuery(Stream(hipStreamNonBlocking)));
}

CONFORMANCE_TEST(
    StreamSynchronize, IgnoresOtherStreams, covers("hipStreamSynchronize"),
    promises("hipStreamSynchronize of a created stream returns while another one still has work.",
             hip_api("hipStreamSynchronize") + cuda_guide("Explicit Synchronization"))) {
  const Trail trail;
  const auto other = separate_stream(hipStreamDefault);
  const Stream stream;
  const HeldStream held(stream);
  trail.enqueue(other, 1);
  held.expect_does_not_block("hipStreamSynchronize of another stream",
                             [&] { return hipStreamSynchronize(other); });
  trail.expect("after synchronizing", {1});
}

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

const Citation kDefaultStreamRules = cuda_api("Stream synchronization behavior");
const Trait kCreation = covers("hipStreamCreateWithPriority", "hipLaunchKernel");

CONFORMANCE_TEST(
    NullStream, WaitsForBlockingStreams, kCreation,
    promises("A kernel in the null stream starts after the earlier work of a blocking stream.",
             kDefaultStreamRules)) {
  expect_second_waits_for_first(separate_stream(hipStreamDefault), nullptr);
}

CONFORMANCE_TEST(
    NullStream, HoldsBackBlockingStreams, kCreation,
    promises("A kernel in a blocking stream starts after the earlier work of the null stream.",
             kDefaultStreamRules)) {
  expect_second_waits_for_first(nullptr, separate_stream(hipStreamDefault));
}

CONFORMANCE_TEST(
    NullStream, DoesNotWaitForNonBlockingStreams, kCreation,
    promises("A kernel in the null stream runs while a non-blocking stream has earlier work.",
             hip_api("hipStreamNonBlocking"))) {
  expect_second_overtakes_first(separate_stream(), nullptr);
}

CONFORMANCE_TEST(
    NullStream, DoesNotHoldBackNonBlockingStreams, kCreation,
    promises("A kernel in a non-blocking stream runs while the null stream has earlier work.",
             hip_api("hipStreamNonBlocking"))) {
  expect_second_overtakes_first(nullptr, separate_stream());
}

CONFORMANCE_TEST(
    NullStream, WaitsForThePerThreadStream, covers("hipLaunchKernel"),
    promises("A kernel in the null stream starts after the earlier work of hipStreamPerThread.",
             kDefaultStreamRules)) {
  expect_second_waits_for_first(hipStreamPerThread, nullptr);
}

CONFORMANCE_TEST(
    NullStream, HoldsBackThePerThreadStream, covers("hipLaunchKernel"),
    promises("A kernel in hipStreamPerThread starts after the earlier work of the null stream.",
             kDefaultStreamRules)) {
  expect_second_waits_for_first(nullptr, hipStreamPerThread);
}

CONFORMANCE_TEST(
    LegacyStream, WaitsForBlockingStreams, kCreation,
    promises("A kernel in hipStreamLegacy starts after the earlier work of a blocking stream.",
             kDefaultStreamRules)) {
  expect_second_waits_for_first(separate_stream(hipStreamDefault), legacy_stream());
}

CONFORMANCE_TEST(
    LegacyStream, HoldsBackBlockingStreams, kCreation,
    promises("A kernel in a blocking stream starts after the earlier work of hipStreamLegacy.",
             kDefaultStreamRules)) {
  expect_second_waits_for_first(legacy_stream(), separate_stream(hipStreamDefault));
}

CONFORMANCE_TEST(NullStream, OrdersTwoBlockingStreamsAroundItsWork, kCreation,
                 promises("Kernels launched in a blocking stream, the null stream and another "
                          "blocking one run in that order.",
                          kDefaultStreamRules)) {
  const Trail trail;
  const Stream before;
  const auto after = separate_stream(hipStreamDefault);
  const HeldStream held(before);
  trail.enqueue(before, 1);
  trail.enqueue(nullptr, 2);
  trail.enqueue(after, 3);
  trail.expect_around_release(held, {}, {1, 2, 3});
}

CONFORMANCE_TEST(
    NullStream, SynchronizingItWaitsForBlockingStreams, covers("hipStreamSynchronize"),
    promises("hipStreamSynchronize of the null stream also waits for the work of blocking streams.",
             hip_api("hipStreamSynchronize"))) {
  expect_synchronize_waits(separate_stream(hipStreamDefault),
                           [] { return hipStreamSynchronize(nullptr); });
}

CONFORMANCE_TEST(
    NullStream, SynchronizingItIgnoresNonBlockingStreams, covers("hipStreamSynchronize"),
    promises(
        "hipStreamSynchronize of the null stream returns while a non-blocking stream has work.",
        hip_api("hipStreamNonBlocking") + kDefaultStreamRules)) {
  const auto stream = separate_stream();
  const HeldStream held(stream);
  held.expect_does_not_block("hipStreamSynchronize of the null stream",
                             [] { return hipStreamSynchronize(nullptr); });
}

CONFORMANCE_TEST(StreamOrder, BlockingStreamsDoNotWaitForEachOther, kCreation,
                 promises("A kernel in one blocking stream runs while another has earlier work.",
                          kDefaultStreamRules)) {
  expect_second_overtakes_first(Stream(), separate_stream(hipStreamDefault));
}

CONFORMANCE_TEST(
    PerThreadStream, DoesNotWaitForBlockingStreams, kCreation,
    promises("A kernel in hipStreamPerThread runs while a blocking stream has earlier work.",
             kDefaultStreamRules)) {
  expect_second_overtakes_first(separate_stream(hipStreamDefault), hipStreamPerThread);
}

CONFORMANCE_TEST(
    PerThreadStream, EachThreadHasItsOwn, covers("hipStreamQuery"),
    promises("Work in one thread's hipStreamPerThread does not hold back that of another thread.",
             hip_api("hipStreamPerThread")),
    fresh_process(), from_level(Level::standard)) {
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

CONFORMANCE_TEST(
    PerThreadStream, QuerySptLooksAtIt, covers("hipStreamQuery_spt"),
    promises("hipStreamQuery_spt of null reports on the per-thread stream, and on no other.",
             spt_stream_calls())) {
  const auto query = [] { return hipStreamQuery_spt(nullptr); };
  expect_query_follows(hipStreamPerThread, query);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  EXPECT_TRUE(eventually([&] { return query() == hipSuccess; })) << "it looks at other streams";
}

CONFORMANCE_TEST(
    PerThreadStream, SynchronizeSptWaitsForIt, covers("hipStreamSynchronize_spt"),
    promises("hipStreamSynchronize_spt of null waits for the per-thread stream, and for no other.",
             spt_stream_calls())) {
  const auto call = [] { return hipStreamSynchronize_spt(nullptr); };
  expect_synchronize_waits(hipStreamPerThread, call);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  held.expect_does_not_block("hipStreamSynchronize_spt", call);
}

CONFORMANCE_TEST(
    StreamQuery, SptLooksAtAGivenStream, covers("hipStreamQuery_spt"),
    promises(
        "hipStreamQuery_spt of a created stream returns hipErrorNotReady until its work has ended.",
        hip_api("hipStreamQuery"))) {
  const Stream stream(hipStreamNonBlocking);
  expect_query_follows(stream, [&] { return hipStreamQuery_spt(stream.get()); });
}

CONFORMANCE_TEST(
    StreamSynchronize, SptWaitsForAGivenStream, covers("hipStreamSynchronize_spt"),
    promises("hipStreamSynchronize_spt of a created stream returns only when its work has ended.",
             hip_api("hipStreamSynchronize"))) {
  const Stream stream(hipStreamNonBlocking);
  expect_synchronize_waits(stream, [&] { return hipStreamSynchronize_spt(stream.get()); });
}

}  // namespace
}  // namespace hipcts
