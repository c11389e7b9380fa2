#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/hip/array.h"
#include "tests/graph/graphs.h"

// What may not be done during a capture.
namespace hipcts::graphs {
namespace {

const Citation kProhibited = cuda_guide("Prohibited and Unhandled Operations");
const Citation kInvalidation =
    hip_manual("HIP error codes, Stream capture errors") + cuda_guide("Invalidation");

// A blocking stream that has captured one kernel and one event.
struct ActiveCapture {
  ActiveCapture() {
    trail.enqueue(stream, 1);
    captured.record(stream);
  }

  const Trail trail;
  const Buffer<int> buffer{1};
  const Event captured;
  const Event uncaptured;
  const CaptureStream side;
  Capture capture;
  const hipStream_t stream = capture.stream();
};

hipError_t allocate(void** memory) { return hipMalloc(memory, 256); }

struct ForbiddenCall {
  RowName name;
  const char* function;
  const char* when;
  hipError_t error;
  hipError_t (*call)(const ActiveCapture&);
  Citation written_in = kProhibited;
};

const ForbiddenCall kForbiddenCalls[] = {
    {"SynchronizingItsStream", "hipStreamSynchronize", "of a capturing stream",
     hipErrorStreamCaptureUnsupported,
     [](const ActiveCapture& capturing) { return hipStreamSynchronize(capturing.stream); }},
    {"SynchronizingItsStreamWithSpt", "hipStreamSynchronize_spt", "of a capturing stream",
     hipErrorStreamCaptureUnsupported,
     [](const ActiveCapture& capturing) { return hipStreamSynchronize_spt(capturing.stream); }},
    {"QueryingItsStream", "hipStreamQuery", "of a capturing stream",
     hipErrorStreamCaptureUnsupported,
     [](const ActiveCapture& capturing) { return hipStreamQuery(capturing.stream); }},
    {"SynchronizingTheDevice", "hipDeviceSynchronize", "during a capture",
     hipErrorStreamCaptureUnsupported, [](const ActiveCapture&) { return hipDeviceSynchronize(); }},
    {"SynchronizingItsEvent", "hipEventSynchronize", "of a captured event", hipErrorCapturedEvent,
     [](const ActiveCapture& capturing) { return hipEventSynchronize(capturing.captured); }},
    {"QueryingItsEvent", "hipEventQuery", "of a captured event", hipErrorCapturedEvent,
     [](const ActiveCapture& capturing) { return hipEventQuery(capturing.captured); }},
    {"Allocating", "hipMalloc", "during a global capture", hipErrorStreamCaptureUnsupported,
     [](const ActiveCapture&) {
       void* memory = nullptr;
       return allocate(&memory);
     },
     cuda_api("cudaThreadExchangeStreamCaptureMode")},
    {"ASynchronousCopy", "hipMemcpy", "while a blocking stream captures",
     hipErrorStreamCaptureImplicit,
     [](const ActiveCapture& capturing) {
       int value = 0;
       return hipMemcpy(&value, capturing.buffer.data(), sizeof value, hipMemcpyDeviceToHost);
     }},
    {"WorkInTheNullStream", "hipMemsetAsync", "in the null stream while a blocking stream captures",
     hipErrorStreamCaptureImplicit,
     [](const ActiveCapture& capturing) {
       return hipMemsetAsync(capturing.buffer.data(), 0, sizeof(int), nullptr);
     }},
    {"WaitingForUncapturedWork", "hipStreamWaitEvent", "for work outside the capture",
     hipErrorStreamCaptureIsolation,
     [](const ActiveCapture& capturing) {
       capturing.trail.enqueue(capturing.side, 2);
       capturing.uncaptured.record(capturing.side);
       return hipStreamWaitEvent(capturing.stream, capturing.uncaptured, 0);
     }},
};

void expect_invalidated(Capture& capture) {
  if (!expect_number("the status after the violation", capture_status(capture.stream()),
                     hipStreamCaptureStatusInvalidated)) {
    return;
  }
  auto graph = poisoned<hipGraph_t>();
  EXPECT_HIP_ERROR(capture.try_end(&graph), hipErrorStreamCaptureInvalidated);
  expect_address("the graph", graph, nullptr);
}

CONFORMANCE_TABLE(ForbiddenCalls) {
  for (const ForbiddenCall& row : kForbiddenCalls) {
    add_test(
        "GraphCaptureRules", std::string("Forbid") + row.name,
        {covers(row.function),
         promises(fmt::format("{} {} fails, and invalidates the capture.", row.function, row.when),
                  row.written_in + kInvalidation),
         from_row(row.name), from_level(Level::standard)},
        [=] {
          ActiveCapture capturing;
          if (expect_error(row.call(capturing), {row.error}, row.function)) {
            expect_invalidated(capturing.capture);
          }
        });
  }
}

CONFORMANCE_TEST(GraphCaptureRules, ForbidMergingTwoCaptures, covers("hipStreamWaitEvent"),
                 from_level(Level::standard),
                 promises("A wait for another capture's event returns hipErrorStreamCaptureMerge.",
                          hip_api("hipErrorStreamCaptureMerge"))) {
  const ActiveCapture first;
  const Capture second;
  EXPECT_HIP_ERROR(hipStreamWaitEvent(second.stream(), first.captured, 0),
                   hipErrorStreamCaptureMerge);
}

// As with hipMalloc, the call is in no stream, so a launch of the graph could not repeat it.
CONFORMANCE_TEST(
    GraphCaptureRules, ForbidFreeingAnArray, covers("hipFreeArray"), from_level(Level::standard),
    promises(
        "hipFreeArray returns hipErrorStreamCaptureUnsupported during a global capture.",
        document("no document; CUDA forbids unsafe calls, and gives cudaMalloc as its example"))) {
  Array array = allocate_array({}, {4, 4});
  const ActiveCapture capturing;
  if (!EXPECT_HIP_ERROR(hipFreeArray(array), hipErrorStreamCaptureUnsupported)) array.release();
}

void invalidate_captures() {
  void* memory = nullptr;
  EXPECT_HIP_ERROR(allocate(&memory), hipErrorStreamCaptureUnsupported);
}

CONFORMANCE_TEST(
    GraphCaptureRules, RefuseWorkOnceInvalidated, covers("hipMemsetAsync"),
    from_level(Level::standard),
    promises("Work for an invalidated capture returns hipErrorStreamCaptureInvalidated.",
             kInvalidation)) {
  const ActiveCapture capturing;
  invalidate_captures();
  EXPECT_HIP_ERROR(hipMemsetAsync(capturing.buffer.data(), 0, sizeof(int), capturing.stream),
                   hipErrorStreamCaptureInvalidated);
}

CONFORMANCE_TEST(
    GraphCaptureRules, FreeTheStreamWhenAnInvalidCaptureEnds, covers("hipStreamEndCapture"),
    from_level(Level::standard),
    promises(
        "Ending an invalidated capture fails, runs none of its work, and leaves the stream usable.",
        kInvalidation)) {
  ActiveCapture capturing;
  invalidate_captures();
  Graph graph(nullptr);
  EXPECT_HIP_ERROR(capturing.capture.try_end(graph.out()), hipErrorStreamCaptureInvalidated);
  if (expect_number("the status after the end", capture_status(capturing.stream),
                    hipStreamCaptureStatusNone)) {
    expect_stream_works(capturing.stream);
  }
  capturing.trail.expect("after the end", {});
}

CONFORMANCE_TEST(
    GraphCaptureRules, DemandThatSideStreamsRejoin, covers("hipStreamEndCapture"),
    from_level(Level::standard),
    promises(
        "hipStreamEndCapture returns hipErrorStreamCaptureUnjoined while a fork is not joined.",
        hip_api("hipErrorStreamCaptureUnjoined"))) {
  ActiveCapture capturing;
  REQUIRE_HIP(hipStreamWaitEvent(capturing.side, capturing.captured, 0));
  capturing.trail.enqueue(capturing.side, 2);
  capturing.trail.enqueue(capturing.stream, 3);
  hipGraph_t graph = nullptr;
  EXPECT_HIP_ERROR(capturing.capture.try_end(&graph), hipErrorStreamCaptureUnjoined);
}

CONFORMANCE_TEST(GraphCaptureRules, DemandAJoinFromAnIdleOrigin, covers("hipStreamEndCapture"),
                 from_level(Level::standard),
                 promises("A fork must be joined even if nothing followed it in the origin stream.",
                          hip_api("hipErrorStreamCaptureUnjoined"))) {
  ActiveCapture capturing;
  REQUIRE_HIP(hipStreamWaitEvent(capturing.side, capturing.captured, 0));
  capturing.trail.enqueue(capturing.side, 2);
  hipGraph_t graph = nullptr;
  EXPECT_HIP_ERROR(capturing.capture.try_end(&graph), hipErrorStreamCaptureUnjoined);
}

CONFORMANCE_TEST(
    GraphCaptureRules, EndACaptureOnlyWhereItBegan, covers("hipStreamEndCapture"),
    from_level(Level::standard),
    promises(
        "hipStreamEndCapture of a stream that only joined returns hipErrorStreamCaptureUnmatched.",
        hip_api("hipErrorStreamCaptureUnmatched"))) {
  const ActiveCapture capturing;
  REQUIRE_HIP(hipStreamWaitEvent(capturing.side, capturing.captured, 0));
  hipGraph_t graph = nullptr;
  EXPECT_HIP_ERROR(hipStreamEndCapture(capturing.side, &graph), hipErrorStreamCaptureUnmatched);
}

CONFORMANCE_TEST(GraphCaptureRules, ForbidAskingTheNullStream, covers("hipStreamIsCapturing"),
                 promises("While a blocking stream captures, hipStreamIsCapturing of the null "
                          "stream fails and the capture goes on.",
                          cuda_api("cudaStreamIsCapturing"))) {
  const ActiveCapture capturing;
  hipStreamCaptureStatus status{};
  EXPECT_HIP_ERROR(hipStreamIsCapturing(nullptr, &status), hipErrorStreamCaptureImplicit);
  expect_number("the status", capture_status(capturing.stream), hipStreamCaptureStatusActive);
}

// The null stream does not wait for a non-blocking stream, so it stays usable.
CONFORMANCE_TEST(
    GraphCaptureRules, AllowCopiesBesideANonBlockingCapture, covers("hipMemcpy"),
    promises("hipMemcpy works while a non-blocking stream captures, and the capture goes on.",
             kProhibited)) {
  const Buffer<int> buffer(std::vector<int>{42});
  int value = 0;
  const Capture capture(hipStreamCaptureModeGlobal, hipStreamNonBlocking);
  REQUIRE_HIP(hipMemcpy(&value, buffer.data(), sizeof value, hipMemcpyDeviceToHost));
  expect_number("the copied value", value, 42);
  expect_number("the status", capture_status(capture.stream()), hipStreamCaptureStatusActive);
}

constexpr auto kGlobal = hipStreamCaptureModeGlobal;
constexpr auto kThreadLocal = hipStreamCaptureModeThreadLocal;
constexpr auto kRelaxed = hipStreamCaptureModeRelaxed;
constexpr hipStreamCaptureMode kModes[] = {kGlobal, kThreadLocal, kRelaxed};
constexpr const char* kModeNames[] = {"global", "thread-local", "relaxed"};

hipStreamCaptureMode exchange_mode(hipStreamCaptureMode mode) {
  REQUIRE_HIP(hipThreadExchangeStreamCaptureMode(&mode));
  return mode;
}

CONFORMANCE_TEST(GraphCaptureMode, IsExchangedForOneThread,
                 covers("hipThreadExchangeStreamCaptureMode"),
                 promises("Each thread has its own capture mode, global at first, and an exchange "
                          "gives the previous one.",
                          cuda_api("cudaThreadExchangeStreamCaptureMode"))) {
  hipStreamCaptureMode previous = hipStreamCaptureModeGlobal;
  for (const auto mode : {kRelaxed, kThreadLocal, kGlobal}) {
    expect_number("the previous mode", exchange_mode(mode), std::exchange(previous, mode));
    on_thread([] { expect_number("a new thread's mode", exchange_mode(kRelaxed), kGlobal); });
  }
}

void expect_allocation_rule(hipStreamCaptureMode capture_mode, hipStreamCaptureMode thread_mode,
                            bool same_thread) {
  const bool forbidden = same_thread ? capture_mode != kRelaxed && thread_mode != kRelaxed
                                     : capture_mode == kGlobal && thread_mode == kGlobal;
  DeviceMemory memory;
  const Capture capture(capture_mode);
  const auto attempt = [&] {
    exchange_mode(thread_mode);
    expect_error(
        allocate(memory.out()), {forbidden ? hipErrorStreamCaptureUnsupported : hipSuccess},
        fmt::format("hipMalloc in {} mode during {} thread's {} capture", kModeNames[thread_mode],
                    same_thread ? "this" : "another", kModeNames[capture_mode]));
    exchange_mode(hipStreamCaptureModeGlobal);
  };
  same_thread ? attempt() : on_thread(attempt);
}

CONFORMANCE_TEST(GraphCaptureMode, DecidesWhoMayAllocate,
                 covers("hipStreamBeginCapture", "hipThreadExchangeStreamCaptureMode"),
                 promises("hipMalloc fails during a capture just where the capture's and the "
                          "thread's modes forbid it.",
                          cuda_api("cudaThreadExchangeStreamCaptureMode"))) {
  for (const auto capture_mode : kModes) {
    for (const auto thread_mode : kModes) {
      for (const bool same_thread : {true, false}) {
        expect_allocation_rule(capture_mode, thread_mode, same_thread);
      }
    }
  }
}

hipGraph_t end_on_another_thread(hipStream_t stream) {
  hipGraph_t ended = nullptr;
  on_thread([&] { EXPECT_HIP_SUCCESS(hipStreamEndCapture(stream, &ended)); });
  return ended;
}

CONFORMANCE_TEST(
    GraphCaptureMode, IsTakenByTheSptCall, covers("hipStreamBeginCapture_spt"),
    promises("Another thread may end a capture that hipStreamBeginCapture_spt began as relaxed.",
             hip_api("hipErrorStreamCaptureWrongThread")),
    from_level(Level::standard)) {
  Graph graph(nullptr);
  const CaptureStream stream;
  REQUIRE_HIP(hipStreamBeginCapture_spt(stream.get(), kRelaxed));
  *graph.out() = end_on_another_thread(stream);
}

CONFORMANCE_TEST(
    GraphCaptureMode, IsTakenByACaptureToAGraph, covers("hipStreamBeginCaptureToGraph"),
    promises("Another thread may end a capture that hipStreamBeginCaptureToGraph began as relaxed.",
             hip_api("hipErrorStreamCaptureWrongThread")),
    from_level(Level::standard)) {
  const Graph graph;
  const CaptureStream stream;
  REQUIRE_HIP(
      hipStreamBeginCaptureToGraph(stream.get(), graph.get(), nullptr, nullptr, 0, kRelaxed));
  expect_address("the captured graph", end_on_another_thread(stream), graph);
}

CONFORMANCE_TEST(
    GraphCaptureMode, DecidesWhichThreadMayEnd,
    covers("hipStreamBeginCapture", "hipStreamEndCapture"),
    promises("Only a relaxed capture may be ended by another thread than the one that began it.",
             hip_api("hipErrorStreamCaptureWrongThread"))) {
  for (const auto mode : kModes) {
    Graph graph(nullptr);
    const Capture capture(mode);
    on_thread([&] {
      hipGraph_t ended = nullptr;
      const hipError_t result = hipStreamEndCapture(capture.stream(), &ended);
      expect_error(result, {mode == kRelaxed ? hipSuccess : hipErrorStreamCaptureWrongThread},
                   fmt::format("ending another thread's {} capture", kModeNames[mode]));
      if (result == hipSuccess) *graph.out() = ended;
    });
  }
}

}  // namespace
}  // namespace hipcts::graphs
