#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/hip/array.h"
#include "tests/graph/graphs.h"

// What may not be done during a capture, after "Prohibited and Unhandled Operations" and
// "Invalidation" in CUDA's programming guide.
namespace hipcts::graphs {
namespace {

// A blocking stream that has captured one kernel and one event.
struct Capturing {
  Capturing() {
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

struct Violation {
  const char* name;
  const char* function;
  hipError_t error;
  hipError_t (*commit)(const Capturing&);
};

constexpr Violation kViolations[] = {
    {"SynchronizingItsStream", "hipStreamSynchronize", hipErrorStreamCaptureUnsupported,
     [](const Capturing& in) { return hipStreamSynchronize(in.stream); }},
    {"QueryingItsStream", "hipStreamQuery", hipErrorStreamCaptureUnsupported,
     [](const Capturing& in) { return hipStreamQuery(in.stream); }},
    {"SynchronizingTheDevice", "hipDeviceSynchronize", hipErrorStreamCaptureUnsupported,
     [](const Capturing&) { return hipDeviceSynchronize(); }},
    {"SynchronizingItsEvent", "hipEventSynchronize", hipErrorCapturedEvent,
     [](const Capturing& in) { return hipEventSynchronize(in.captured); }},
    {"QueryingItsEvent", "hipEventQuery", hipErrorCapturedEvent,
     [](const Capturing& in) { return hipEventQuery(in.captured); }},
    {"Allocating", "hipMalloc", hipErrorStreamCaptureUnsupported,
     [](const Capturing&) {
       void* memory = nullptr;
       return allocate(&memory);
     }},
    {"ASynchronousCopy", "hipMemcpy", hipErrorStreamCaptureImplicit,
     [](const Capturing& in) {
       int value = 0;
       return hipMemcpy(&value, in.buffer.data(), sizeof value, hipMemcpyDeviceToHost);
     }},
    {"WorkInTheNullStream", "hipMemsetAsync", hipErrorStreamCaptureImplicit,
     [](const Capturing& in) { return hipMemsetAsync(in.buffer.data(), 0, sizeof(int), nullptr); }},
    {"WaitingForUncapturedWork", "hipStreamWaitEvent", hipErrorStreamCaptureIsolation,
     [](const Capturing& in) {
       in.trail.enqueue(in.side, 2);
       in.uncaptured.record(in.side);
       return hipStreamWaitEvent(in.stream, in.uncaptured, 0);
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

CONFORMANCE_TABLE(CaptureViolations) {
  for (const Violation& violation : kViolations) {
    add_test(
        "GraphCaptureRules", std::string("Forbid") + violation.name,
        {covers(violation.function), from_level(Level::standard)}, [=] {
          Capturing capturing;
          if (expect_error(violation.commit(capturing), {violation.error}, violation.function)) {
            expect_invalidated(capturing.capture);
          }
        });
  }
}

CONFORMANCE_TEST(GraphCaptureRules, ForbidMergingTwoCaptures, covers("hipStreamWaitEvent"),
                 from_level(Level::standard)) {
  const Capturing first;
  const Capture second;
  EXPECT_HIP_ERROR(hipStreamWaitEvent(second.stream(), first.captured, 0),
                   hipErrorStreamCaptureMerge);
}

// As with hipMalloc, the call is in no stream, so a launch of the graph could not repeat it.
CONFORMANCE_TEST(GraphCaptureRules, ForbidFreeingAnArray, covers("hipFreeArray"),
                 from_level(Level::standard)) {
  Array array = allocate_array({}, {4, 4});
  const Capturing capturing;
  if (!EXPECT_HIP_ERROR(hipFreeArray(array), hipErrorStreamCaptureUnsupported)) array.release();
}

void invalidate_captures() {
  void* memory = nullptr;
  EXPECT_HIP_ERROR(allocate(&memory), hipErrorStreamCaptureUnsupported);
}

CONFORMANCE_TEST(GraphCaptureRules, RefuseWorkOnceInvalidated, covers("hipMemsetAsync"),
                 from_level(Level::standard)) {
  const Capturing capturing;
  invalidate_captures();
  EXPECT_HIP_ERROR(hipMemsetAsync(capturing.buffer.data(), 0, sizeof(int), capturing.stream),
                   hipErrorStreamCaptureInvalidated);
}

CONFORMANCE_TEST(GraphCaptureRules, FreeTheStreamWhenAnInvalidCaptureEnds,
                 covers("hipStreamEndCapture"), from_level(Level::standard)) {
  Capturing capturing;
  invalidate_captures();
  Graph graph(nullptr);
  EXPECT_HIP_ERROR(capturing.capture.try_end(graph.out()), hipErrorStreamCaptureInvalidated);
  if (expect_number("the status after the end", capture_status(capturing.stream),
                    hipStreamCaptureStatusNone)) {
    expect_stream_works(capturing.stream);
  }
  capturing.trail.expect("after the end", {});
}

CONFORMANCE_TEST(GraphCaptureRules, DemandThatSideStreamsRejoin, covers("hipStreamEndCapture"),
                 from_level(Level::standard)) {
  Capturing capturing;
  REQUIRE_HIP(hipStreamWaitEvent(capturing.side, capturing.captured, 0));
  capturing.trail.enqueue(capturing.side, 2);
  capturing.trail.enqueue(capturing.stream, 3);
  hipGraph_t graph = nullptr;
  EXPECT_HIP_ERROR(capturing.capture.try_end(&graph), hipErrorStreamCaptureUnjoined);
}

CONFORMANCE_TEST(GraphCaptureRules, EndACaptureOnlyWhereItBegan, covers("hipStreamEndCapture"),
                 from_level(Level::standard)) {
  const Capturing capturing;
  REQUIRE_HIP(hipStreamWaitEvent(capturing.side, capturing.captured, 0));
  hipGraph_t graph = nullptr;
  EXPECT_HIP_ERROR(hipStreamEndCapture(capturing.side, &graph), hipErrorStreamCaptureUnmatched);
}

CONFORMANCE_TEST(GraphCaptureRules, ForbidAskingTheNullStream, covers("hipStreamIsCapturing")) {
  const Capturing capturing;
  hipStreamCaptureStatus status{};
  EXPECT_HIP_ERROR(hipStreamIsCapturing(nullptr, &status), hipErrorStreamCaptureImplicit);
  expect_number("the status", capture_status(capturing.stream), hipStreamCaptureStatusActive);
}

// The null stream does not wait for a non-blocking stream, so it stays usable.
CONFORMANCE_TEST(GraphCaptureRules, AllowCopiesBesideANonBlockingCapture, covers("hipMemcpy")) {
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
                 covers("hipThreadExchangeStreamCaptureMode")) {
  hipStreamCaptureMode previous = hipStreamCaptureModeGlobal;
  for (const auto mode : {kRelaxed, kThreadLocal, kGlobal}) {
    expect_number("the previous mode", exchange_mode(mode), std::exchange(previous, mode));
    on_thread([] { expect_number("a new thread's mode", exchange_mode(kRelaxed), kGlobal); });
  }
}

// The rule is in the documentation of cudaThreadExchangeStreamCaptureMode.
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
                 covers("hipStreamBeginCapture", "hipThreadExchangeStreamCaptureMode")) {
  for (const auto capture_mode : kModes) {
    for (const auto thread_mode : kModes) {
      for (const bool same_thread : {true, false}) {
        expect_allocation_rule(capture_mode, thread_mode, same_thread);
      }
    }
  }
}

CONFORMANCE_TEST(GraphCaptureMode, DecidesWhichThreadMayEnd,
                 covers("hipStreamBeginCapture", "hipStreamEndCapture")) {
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
