#include "kernels/lifetime/words.h"
#include "tests/lifetime/rows.h"

// Streams, events, what is enqueued in a stream, and the threads that do so.
namespace hipcts::lifetime {
namespace {

void repeat_event(unsigned flags) {
  const Result result;
  const Stream stream;
  expect_no_leak(kUsual, [&](unsigned n) {
    const Event event(flags);
    result.enqueue(n, stream);
    event.record(stream);
    event.synchronize();
    result.expect(n, stream);
  });
}

void repeat_thread(hipStream_t stream) {
  const Result result;
  expect_no_leak(kCostly,
                 [&](unsigned n) { on_thread([&] { result.expect_kernel_runs(n, stream); }); });
}

const std::vector<Row> kStreamRows{
    {"Stream",
     {"hipStreamCreateWithFlags", "hipStreamDestroy"},
     [] {
       const Result result;
       expect_no_leak(kCostly, [&](unsigned n) {
         result.expect_kernel_runs(n, Stream(n % 2 ? hipStreamDefault : hipStreamNonBlocking));
       });
     }},
    {"StreamWithPriority",
     {"hipStreamCreateWithPriority", "hipStreamDestroy"},
     [] {
       const Result result;
       expect_no_leak(kCostly,
                      [&](unsigned n) { result.expect_kernel_runs(n, separate_stream()); });
     }},
    {"StreamWithCuMask",
     {"hipExtStreamCreateWithCUMask", "hipStreamDestroy"},
     [] {
       const Result result;
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const std::uint32_t two_units = 3;
         Owned<hipStream_t, destroy_idle_stream> stream;
         REQUIRE_HIP(hipExtStreamCreateWithCUMask(stream.out(), 1, &two_units));
         result.expect_kernel_runs(n, stream);
       });
     }},
    {"StreamDestroyedWithWork",
     {"hipStreamDestroy"},
     [] {
       const Result result;
       expect_no_leak(kCostly, [&](unsigned n) {
         Stream stream;
         result.enqueue(n, stream);
         REQUIRE_HIP(hipStreamDestroy(stream.release()));
         synchronize();
         result.expect(n);
       });
     }},
    {"StreamWithScratchMemory",
     {"hipLaunchKernel", "hipStreamDestroy"},
     [] {
       const Result result;
       expect_no_leak(kVeryCostly, [&](unsigned n) {
         const Stream stream;
         launch(kernels::store_through_stack, {1, 1, 0, stream}, result.data(), n);
         result.expect(n, stream);
       });
     }},
    {"Event",
     {"hipEventCreateWithFlags", "hipEventRecord", "hipEventDestroy"},
     [] { repeat_event(hipEventDefault); }},
    {"BlockingEvent",
     {"hipEventCreateWithFlags", "hipEventSynchronize", "hipEventDestroy"},
     [] { repeat_event(hipEventBlockingSync | hipEventDisableTiming); }},
    {"EventDestroyedWhilePending",
     {"hipStreamWaitEvent", "hipEventDestroy"},
     [] {
       const Result result;
       const Stream first;
       const Stream second;
       expect_no_leak(kUsual, [&](unsigned n) {
         Event event;
         result.enqueue(n, first);
         event.record(first);
         REQUIRE_HIP(hipStreamWaitEvent(second, event, 0));
         event.reset();
         result.expect(n, second);
       });
     }},
    {"EventsRecordedAgain",
     {"hipEventElapsedTime", "hipEventRecord"},
     [] {
       const Result result;
       const Stream stream;
       const Event start;
       const Event stop;
       expect_no_leak(kUsual, [&](unsigned n) {
         start.record(stream);
         result.enqueue(n, stream);
         stop.record(stream);
         result.expect(n, stream);
         if (stop.milliseconds_since(start) < 0) throw Failure("the elapsed time is negative");
       });
     }},
    {"Callback",
     {"hipStreamAddCallback"},
     [] {
       const Result result;
       const Stream stream;
       expect_no_leak(kUsual, [&](unsigned n) {
         HostStore store{result.host(), n};
         const auto run = [](hipStream_t, hipError_t, void* data) { HostStore::run(data); };
         REQUIRE_HIP(hipStreamAddCallback(stream, run, &store, 0));
         result.expect(n, stream);
       });
     }},
    {"HostFunction",
     {"hipLaunchHostFunc"},
     [] {
       const Result result;
       const Stream stream;
       expect_no_leak(kUsual, [&](unsigned n) {
         HostStore store{result.host(), n};
         REQUIRE_HIP(hipLaunchHostFunc(stream, HostStore::run, &store));
         result.expect(n, stream);
       });
     }},
    // In all, more than the 16,384 packets of a hardware queue.
    {"BurstsOfLaunches",
     {"hipLaunchKernel"},
     [] {
       constexpr unsigned kBurst = 1100;  // above AMD's largest batch of commands
       const Result result;
       const Stream stream;
       expect_no_leak(4 * kBurst, [&](unsigned n) {
         result.enqueue(n, stream);
         if ((n + 1) % kBurst == 0) result.expect(n, stream);
       });
     }},
    // In all, more than a stream's 1 MiB of kernel arguments.
    {"WideArguments",
     {"hipLaunchKernel"},
     [] {
       const Result result;
       const Stream stream;
       expect_no_leak(3 * kUsual, [&](unsigned n) {
         launch(kernels::store_wide_argument, {1, 1, 0, stream}, result.data(), {{}, n});
         result.expect(n, stream);
       });
     }},
    {"CooperativeLaunch",
     {"hipLaunchCooperativeKernel"},
     [] {
       require_cooperative_launch();
       const Result result;
       const Stream stream;
       expect_no_leak(kUsual, [&](unsigned n) {
         unsigned* word = result.data();
         void* arguments[] = {&word, &word, &n};
         REQUIRE_HIP(hipLaunchCooperativeKernel(address_of(kernels::store_through), 1, 1, arguments,
                                                0, stream));
         result.expect(n, stream);
       });
     }},
    {"Thread", {"hipLaunchKernel", "hipSetDevice"}, [] { repeat_thread(nullptr); }},
    {"ThreadWithItsOwnStream",
     {"hipLaunchKernel", "hipStreamPerThread"},
     [] { repeat_thread(hipStreamPerThread); }},
};

CONFORMANCE_TABLE(StreamLifetimes) { add_rows("StreamLifetime", kStreamRows); }

}  // namespace
}  // namespace hipcts::lifetime
