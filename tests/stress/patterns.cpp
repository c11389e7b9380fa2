#include <deque>

#include "common/device/steps.h"
#include "common/harness.h"
#include "common/hip/devices.h"

// Plain programs of kinds that have failed on real GPUs, each repeated many times.
namespace hipcts {
namespace {

using Words = std::vector<unsigned>;

const Trait kLong = [](TestTraits& traits) {
  from_level(Level::standard)(traits);
  slow(5)(traits);
};

// Nothing but the order of the stream, and its cache flushes, lies between the two.
void expect_copies_see_the_kernel(MemoryKind host_kind, unsigned count) {
  const Words input = random_values<unsigned>(count);
  const Buffer<unsigned> from(input);
  const Buffer<unsigned> to(count);
  const Buffer<unsigned> host(count, host_kind);
  const Stream stream;
  Words want(count);
  for (unsigned round = 0; round < by_level(2U, 20U, 10'000U); ++round) {
    launch(kernels::triple_and_add, covering(count, stream), to.data(), from.data(), count, round);
    if (round % 2 == 0) {
      REQUIRE_HIP(hipMemcpy(host.host(), to.data(), to.size_bytes(), hipMemcpyDeviceToHost));
    } else {
      REQUIRE_HIP(
          hipMemcpyAsync(host.host(), to.data(), to.size_bytes(), hipMemcpyDeviceToHost, stream));
      stream.synchronize();
    }
    std::ranges::transform(input, want.begin(), [=](unsigned word) { return word * 3 + round; });
    const Words got(host.host(), host.host() + count);
    if (!expect_values(fmt::format("{} words in round {}", count, round), got, want)) return;
  }
}

void expect_round_trips(MemoryKind host_kind) {
  constexpr std::size_t kMost = 1 << 18;
  Random random;
  const Buffer<unsigned> out(kMost, host_kind);
  const Buffer<unsigned> back(kMost, host_kind);
  const Buffer<unsigned> on_device(kMost);
  for (int round = 0; round < by_level(2, 18, 5000); ++round) {
    const std::size_t count = 1 + random.below(kMost >> round % 18);
    const std::size_t bytes = count * sizeof(unsigned);
    random.fill(out.host(), bytes);
    REQUIRE_HIP(hipMemcpy(on_device.data(), out.host(), bytes, hipMemcpyHostToDevice));
    REQUIRE_HIP(hipMemcpy(back.host(), on_device.data(), bytes, hipMemcpyDeviceToHost));
    if (!expect_values(fmt::format("device {} in round {}", current_device(), round),
                       Words(back.host(), back.host() + count),
                       Words(out.host(), out.host() + count))) {
      return;
    }
  }
}

CONFORMANCE_TABLE(RepeatedCopies) {
  for (const MemoryKind kind : {MemoryKind::pageable, MemoryKind::pinned}) {
    add_test("CopyAfterKernel", fmt::format("BringsItsResultsTo{}Memory", name_of(kind)),
             {covers("hipMemcpy", "hipMemcpyAsync"),
              promises("hipMemcpy and hipMemcpyAsync bring back what the kernel before them wrote, "
                       "in every round.",
                       cuda_guide("Streams") + cuda_api("Stream synchronization behavior")),
              kLong},
             [kind] {
               for (const unsigned count : {1, 1000, 20'000}) {
                 expect_copies_see_the_kernel(kind, count);
               }
             });
    add_test("RoundTrips", fmt::format("Keep{}BytesOnEveryDevice", name_of(kind)),
             {covers("hipMemcpy"),
              promises("Bytes that hipMemcpy takes to a device and back are unchanged, on all "
                       "devices at once.",
                       hip_api("hipMemcpy")),
              kLong},
             [kind] {
               on_threads(static_cast<int>(like_devices().size()), [kind](int thread) {
                 REQUIRE_HIP(hipSetDevice(like_devices()[thread]));
                 expect_round_trips(kind);
               });
             });
  }
}

// Each stream lives for a random number of rounds, and is destroyed with its work under way.
void create_and_destroy_streams(int thread, const Buffer<unsigned>& marks) {
  int least = 0;
  int greatest = 0;
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  Random random(thread);
  std::vector<Owned<hipStream_t, hipStreamDestroy>> streams(by_level(4, 12, 64));
  for (unsigned round = 0; round < marks.size(); ++round) {
    auto& stream = streams[random.below(streams.size())];
    const int priority = greatest + static_cast<int>(random.below(least - greatest + 1));
    REQUIRE_HIP(hipStreamCreateWithPriority(stream.out(), round % 2, priority));
    unsigned* const mark = marks.data() + round;
    launch(kernels::triple_and_add, {1, 1, 0, stream}, mark, mark, 1, round);
  }
}

void expect_streams_come_and_go(int threads, unsigned rounds) {
  std::deque<Buffer<unsigned>> marks;
  for (int i = 0; i < threads; ++i)
    marks.emplace_back(Words(rounds, 1), MemoryKind::pinned, std::source_location::current());
  on_threads(threads, [&](int thread) { create_and_destroy_streams(thread, marks[thread]); });
  synchronize();
  for (const Buffer<unsigned>& some : marks) {
    expect_each("marks", some.read(), [](std::size_t round) { return round + 3; });
  }
}

const Trait kStreamCalls = covers("hipStreamCreateWithPriority", "hipStreamDestroy");

CONFORMANCE_TEST(ManyStreams, OfMixedPriorityComeAndGo, kStreamCalls,
                 promises("Every kernel runs once, though its stream, of any priority, is "
                          "destroyed with work under way.",
                          hip_api("hipStreamDestroy") + cuda_api("cudaStreamDestroy")),
                 kLong) {
  expect_streams_come_and_go(1, by_level(10, 100, 20'000));
}

CONFORMANCE_TEST(
    ManyStreams, ComeAndGoOnManyThreads, kStreamCalls,
    promises(
        "Every kernel runs once while four threads create and destroy streams with work under way.",
        cuda_api("cudaStreamDestroy") + hip_api("hipSetDevice")),
    kLong) {
  expect_streams_come_and_go(4, by_level(5, 25, 5000));
}

// Each copy waits for the blocking streams of the other threads, which may go meanwhile. Other
// tests of threads keep clear of this, since it crashes HIP 7.2.
CONFORMANCE_TEST(
    ManyStreams, ComeAndGoWhileOtherThreadsUseTheNullStream,
    covers("hipStreamDestroy", "hipMemcpy"),
    promises(
        "hipMemcpy sees a kernel's result while other threads create and destroy blocking streams.",
        cuda_api("Stream synchronization behavior") + hip_api("hipSetDevice")),
    kLong, fresh_process()) {
  on_threads(8, [](int thread) {
    const Buffer<unsigned> value(Words{0});
    unsigned want = 0;
    for (int round = 0; round < by_level(2, 20, 2000); ++round) {
      const Stream stream;
      launch(kernels::triple_and_add, {1, 1, 0, stream}, value.data(), value.data(), 1, thread);
      want = want * 3 + thread;
      if (!expect_values("the value", value.read(), Words{want})) return;
    }
  });
}

// More launches than a hardware queue has slots, or the runtime has room for arguments, in flight.
CONFORMANCE_TEST(
    LongQueue, RunsEachKernelOnceInOrder, covers("hipLaunchKernel"),
    promises("Thousands of kernels queued in one stream without a wait each run once, in order.",
             cuda_guide("Streams")),
    kLong) {
  const Buffer<unsigned> value(Words{0});
  const Stream stream;
  unsigned want = 0;
  for (unsigned step = 0; step < by_level(100U, 20'000U, 1'000'000U); ++step) {
    launch(kernels::triple_and_add, {1, 1, 0, stream}, value.data(), value.data(), 1, step);
    want = want * 3 + step;
  }
  EXPECT_EQ(value.read_one(), want);
}

// More events than the runtime has signals for one queue.
CONFORMANCE_TEST(ManyEvents, CarryAValueBetweenTwoStreams,
                 covers("hipEventRecord", "hipStreamWaitEvent"),
                 promises("Kernels that alternate between two streams, with an event between each "
                          "pair, run in order.",
                          hip_api("hipStreamWaitEvent")),
                 kLong) {
  const Buffer<unsigned> value(Words{0});
  const std::array streams{Stream(), Stream()};
  const std::vector<Event> events(by_level(10, 300, 20'000));
  unsigned want = 0;
  for (unsigned step = 0; step < events.size(); ++step) {
    const Stream& stream = streams[step % 2];
    if (step > 0) REQUIRE_HIP(hipStreamWaitEvent(stream, events[step - 1], 0));
    launch(kernels::triple_and_add, {1, 1, 0, stream}, value.data(), value.data(), 1, step);
    events[step].record(stream);
    want = want * 3 + step;
  }
  EXPECT_EQ(value.read_one(), want);
}

// One kernel object in the runtime serves every thread.
CONFORMANCE_TEST(
    OneKernel, KeepsTheArgumentsOfEachThread, covers("hipLaunchKernel"),
    promises(
        "When eight threads launch the same kernel at once, each launch gets its own arguments.",
        hip_api("hipLaunchKernel") + hip_api("hipSetDevice")),
    kLong) {
  const Stream shared;
  on_threads(8, [&](int thread) {
    const Buffer<unsigned> marks(Words(by_level(10, 200, 50'000), thread));
    for (unsigned i = 0; i < marks.size(); ++i) {
      const hipStream_t stream = i % 2 == 0 ? shared.get() : hipStreamPerThread;
      launch(kernels::triple_and_add, {1, 1, 0, stream}, marks.data() + i, marks.data() + i, 1, i);
    }
    synchronize();
    expect_each("marks", marks.read(), [=](std::size_t i) { return thread * 3 + i; });
  });
}

}  // namespace
}  // namespace hipcts
