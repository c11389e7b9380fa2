#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"

namespace hipcts {
namespace {

const Citation kSptEventCalls = document(
    "no document; the headers call the _spt functions where the default stream is per-thread");

using Record = std::function<hipError_t(hipEvent_t)>;

void expect_marks_its_place(hipEvent_t event, hipStream_t stream, const Record& record) {
  const Trail trail;
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  require_success(record(event), "recording the event");
  held.linger();
  EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
  held.expect_blocks("hipEventSynchronize", [&] { return hipEventSynchronize(event); });
  trail.expect("after hipEventSynchronize", {1});
  EXPECT_HIP_SUCCESS(hipEventQuery(event));
}

void expect_marks_its_place(hipEvent_t event, hipStream_t stream) {
  expect_marks_its_place(event, stream, [=](hipEvent_t) { return hipEventRecord(event, stream); });
}

// Step 1 is held in a stream of its own; step 2 follows a wait for it in `waiting`.
void expect_wait_holds_back(hipStream_t waiting, const Event& event, const Record& wait) {
  const Trail trail;
  const auto source = separate_stream();
  const HeldStream held(source);
  trail.enqueue(source, 1);
  event.record(source);
  held.expect_does_not_block("enqueueing the wait", [&] { return wait(event); });
  trail.enqueue(waiting, 2);
  trail.expect_around_release(held, {}, {1, 2});
}

void expect_wait_holds_back(hipStream_t waiting, const Event& event) {
  expect_wait_holds_back(waiting, event,
                         [&](hipEvent_t) { return hipStreamWaitEvent(waiting, event, 0); });
}

CONFORMANCE_TABLE(EventOrder) {
  const Trait marking = covers("hipEventRecord", "hipEventQuery", "hipEventSynchronize");
  add_test_per_stream_kind(
      "EventRecord", "MarksItsPlace", marking,
      promises(
          "An event is not ready, and hipEventSynchronize waits, until the stream's earlier work "
          "has ended.",
          hip_api("hipEventRecord") + hip_api("hipEventQuery") + hip_api("hipEventSynchronize")),
      [](const AnyStream& stream) { expect_marks_its_place(Event(), stream); });
  add_test_per_stream_kind(
      "WaitEvent", "HoldsBackLaterWork", covers("hipStreamWaitEvent"),
      promises(
          "hipStreamWaitEvent returns at once, and the stream's later work waits for the event.",
          hip_api("hipStreamWaitEvent")),
      [](const AnyStream& stream) { expect_wait_holds_back(stream, Event()); });

  const std::pair<std::string, unsigned> flag_sets[] = {
      {"hipEventBlockingSync", hipEventBlockingSync},
      {"hipEventDisableTiming", hipEventDisableTiming},
      {"hipEventReleaseToDevice", hipEventReleaseToDevice},
      {"hipEventReleaseToSystem", hipEventReleaseToSystem},
      {"hipEventInterprocess", hipEventInterprocess | hipEventDisableTiming}};
  for (const auto& [flag, flags] : flag_sets) {
    const std::string name = flag.substr(std::string_view("hipEvent").size());
    add_test(
        "EventFlags", fmt::format("{}MarksItsPlaceEachTime", name),
        {covers("hipEventCreateWithFlags"), marking,
         promises(
             fmt::format(
                 "At each record, an event with {} completes only after the stream's earlier work.",
                 flag),
             hip_api(flag) + hip_api("hipEventRecord")),
         from_level(Level::standard)},
        [flags = flags] {
          const Event event(flags);
          const Stream stream;
          for (int use = 0; use < 2; ++use) expect_marks_its_place(event, stream);
        });
    // A runtime that waits on the host for an interprocess event takes long to be found out.
    const Level wait_level =
        (flags & hipEventInterprocess) != 0 ? Level::exhaustive : Level::standard;
    add_test("EventFlags", fmt::format("{}CanBeWaitedFor", name),
             {covers("hipEventCreateWithFlags", "hipStreamWaitEvent"),
              promises(fmt::format("hipStreamWaitEvent returns at once for an event with {}, and "
                                   "later work waits for it.",
                                   flag),
                       hip_api(flag) + hip_api("hipStreamWaitEvent")),
              from_level(wait_level)},
             [flags = flags] { expect_wait_holds_back(Stream(), Event(flags)); });
  }
}

CONFORMANCE_TEST(EventRecord, WithFlagsMarksItsPlace, covers("hipEventRecordWithFlags"),
                 promises("An event recorded by hipEventRecordWithFlags completes only after the "
                          "stream's earlier work.",
                          hip_api("hipEventRecordWithFlags"))) {
  const Stream stream(hipStreamNonBlocking);
  expect_marks_its_place(Event(), stream, [&](hipEvent_t event) {
    return hipEventRecordWithFlags(event, stream.get(), 0);
  });
}

// In the null stream the event would wait for the other stream.
CONFORMANCE_TEST(EventRecord, SptMarksItsPlaceInAGivenStream, covers("hipEventRecord_spt"),
                 promises("An event recorded by hipEventRecord_spt completes only after the given "
                          "stream's earlier work.",
                          kSptEventCalls)) {
  const Stream stream(hipStreamNonBlocking);
  expect_marks_its_place(Event(), stream,
                         [&](hipEvent_t event) { return hipEventRecord_spt(event, stream.get()); });
}

CONFORMANCE_TEST(
    EventRecord, SptTakesNullForThePerThreadStream, covers("hipEventRecord_spt"),
    promises("hipEventRecord_spt with a null stream records the event in the per-thread stream.",
             kSptEventCalls)) {
  const Event event;
  const Record record = [](hipEvent_t event) { return hipEventRecord_spt(event, nullptr); };
  expect_marks_its_place(event, hipStreamPerThread, record);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  REQUIRE_HIP(record(event));
  held.expect_does_not_block("hipEventSynchronize", [&] { return hipEventSynchronize(event); });
}

CONFORMANCE_TEST(
    WaitEvent, SptTakesNullForThePerThreadStream, covers("hipStreamWaitEvent_spt"),
    promises("hipStreamWaitEvent_spt with a null stream makes the per-thread stream wait.",
             kSptEventCalls)) {
  expect_wait_holds_back(hipStreamPerThread, Event(), [](hipEvent_t event) {
    return hipStreamWaitEvent_spt(nullptr, event, 0);
  });
}

CONFORMANCE_TEST(
    WaitEvent, SptHoldsBackAGivenStream, covers("hipStreamWaitEvent_spt"),
    promises("After hipStreamWaitEvent_spt, later work in a created stream waits for the event.",
             hip_api("hipStreamWaitEvent"))) {
  const Stream stream(hipStreamNonBlocking);
  expect_wait_holds_back(stream, Event(), [&](hipEvent_t event) {
    return hipStreamWaitEvent_spt(stream.get(), event, 0);
  });
}

CONFORMANCE_TEST(
    EventRecord, InTheNullStreamFollowsBlockingStreams, covers("hipEventRecord"),
    promises(
        "An event in the null stream completes only after the earlier work of blocking streams.",
        hip_api("hipEventElapsedTime"))) {
  expect_marks_its_place(Event(), separate_stream(hipStreamDefault),
                         [](hipEvent_t event) { return hipEventRecord(event, nullptr); });
}

CONFORMANCE_TEST(EventRecord, DoesNotCoverLaterWork,
                 covers("hipEventRecord", "hipEventSynchronize"),
                 promises("An event completes without waiting for work that was queued after it.",
                          hip_api("hipEventRecord") + hip_api("hipEventSynchronize"))) {
  const Event event;
  const Stream stream;
  const HeldStream earlier(stream);
  event.record(stream);
  const HeldStream later(stream);
  earlier.release();
  later.expect_does_not_block("hipEventSynchronize", [&] { return hipEventSynchronize(event); });
  EXPECT_HIP_SUCCESS(hipEventQuery(event));
}

CONFORMANCE_TEST(
    EventRecord, OutlivesItsStream, covers("hipEventQuery", "hipEventSynchronize"),
    promises("hipEventSynchronize and hipEventQuery succeed after the event's stream is destroyed.",
             document("no document; hipStreamDestroy destroys the stream only")),
    from_level(Level::standard)) {
  const Event event;
  event.record(Stream());
  EXPECT_HIP_SUCCESS(hipEventSynchronize(event));
  EXPECT_HIP_SUCCESS(hipEventQuery(event));
}

CONFORMANCE_TEST(
    EventCreate, ANewEventIsComplete,
    covers("hipEventCreate", "hipEventQuery", "hipEventSynchronize", "hipStreamWaitEvent"),
    promises("An event that was never recorded counts as complete, so nothing waits for it.",
             hip_api("hipEventQuery") + hip_api("hipEventSynchronize") +
                 cuda_api("cudaEventRecord"))) {
  Owned<hipEvent_t, hipEventDestroy> event;
  REQUIRE_HIP(hipEventCreate(event.out()));
  EXPECT_HIP_SUCCESS(hipEventQuery(event));
  EXPECT_HIP_SUCCESS(hipEventSynchronize(event));
  const Stream stream;
  EXPECT_HIP_SUCCESS(hipStreamWaitEvent(stream, event, 0));
  expect_stream_works(stream);
  expect_marks_its_place(event, stream);
}

CONFORMANCE_TEST(
    EventQuery, DoesNotWaitForAThreadThatSynchronizes, covers("hipEventQuery"),
    promises(
        "hipEventQuery returns hipErrorNotReady while another thread is in hipEventSynchronize.",
        hip_api("hipEventQuery")),
    from_level(Level::standard)) {
  const Event event;
  const HeldStream held;
  event.record(held);
  BackgroundCall waiting([&] { event.synchronize(); });
  waiting.wait_until_started();
  // It asks again and again, since nothing tells when the other thread has begun to wait.
  constexpr int kQueries = 10;
  std::atomic<int> answers = 0;
  BackgroundCall asking([&] {
    for (; answers < kQueries; ++answers) {
      held.linger();
      if (!EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady)) return;
    }
  });
  asking.wait_until_started();
  for (int seen = 0; seen < kQueries; ++seen) {
    if (eventually([&] { return answers > seen; }, std::chrono::seconds(1))) continue;
    fail("hipEventQuery is blocked");
    break;
  }
  held.release();
  asking.join();
  waiting.join();
}

CONFORMANCE_TEST(
    WaitEvent, DoesNotHoldBackEarlierWork, covers("hipStreamWaitEvent"),
    promises("Work queued before hipStreamWaitEvent runs while the event is not complete.",
             hip_api("hipStreamWaitEvent"))) {
  const Trail trail;
  const Event event;
  const auto waiting = separate_stream();
  const HeldStream source;
  event.record(source);
  trail.enqueue(waiting, 1);
  REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
  trail.enqueue(waiting, 2);
  trail.expect_around_release(source, {1}, {1, 2});
}

CONFORMANCE_TEST(WaitEvent, DoesNotWaitForWorkAfterTheEvent, covers("hipStreamWaitEvent"),
                 promises("A waiting stream goes on once the event completes, though the event's "
                          "stream has more work.",
                          hip_api("hipStreamWaitEvent"))) {
  const Trail trail;
  const Event event;
  const auto waiting = separate_stream();
  const HeldStream earlier;
  event.record(earlier);
  const HeldStream later(earlier.get());
  trail.enqueue(later, 2);
  REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
  trail.enqueue(waiting, 1);
  earlier.release();
  trail.expect_around_release(later, {1}, {1, 2});
}

CONFORMANCE_TEST(
    WaitEvent, IsNotChangedByALaterRecord, covers("hipStreamWaitEvent"),
    promises("hipStreamWaitEvent waits for the record that was the latest when it was called.",
             cuda_api("cudaEventRecord"))) {
  const Event event;
  const Stream waiting(hipStreamNonBlocking);
  const Stream idle(hipStreamNonBlocking);
  expect_wait_holds_back(waiting, event, [&](hipEvent_t) {
    REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
    return hipEventRecord(event, idle);
  });
}

CONFORMANCE_TEST(
    WaitEvent, IsPassedOnByAnEventAfterIt, covers("hipStreamWaitEvent"),
    promises(
        "An event recorded after hipStreamWaitEvent completes only after the event waited for.",
        hip_api("hipStreamWaitEvent") + hip_api("hipEventRecord"))) {
  const Event relayed;
  const Stream relay(hipStreamNonBlocking);
  const Stream waiting(hipStreamNonBlocking);
  expect_wait_holds_back(waiting, Event(), [&](hipEvent_t event) {
    REQUIRE_HIP(hipStreamWaitEvent(relay, event, 0));
    relayed.record(relay);
    return hipStreamWaitEvent(waiting, relayed, 0);
  });
}

CONFORMANCE_TEST(WaitEvent, CountsAsWorkOfTheStream, covers("hipStreamWaitEvent", "hipStreamQuery"),
                 promises("A stream that only waits for an event is not ready, and "
                          "hipStreamSynchronize waits for it.",
                          hip_api("hipStreamWaitEvent") + hip_api("hipStreamQuery"))) {
  const Event event;
  const auto waiting = separate_stream();
  const HeldStream source;
  event.record(source);
  REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
  EXPECT_HIP_ERROR(hipStreamQuery(waiting), hipErrorNotReady);
  source.expect_blocks("hipStreamSynchronize", [&] { return hipStreamSynchronize(waiting); });
}

CONFORMANCE_TEST(EventDestroy, ReturnsAtOnceAndLeavesWaitsInPlace, covers("hipEventDestroy"),
                 promises("hipEventDestroy does not wait for a pending event, and a stream that "
                          "waits for it still does.",
                          hip_api("hipEventDestroy") + cuda_api("cudaEventDestroy")),
                 from_level(Level::standard)) {
  const Stream waiting;
  Event event;
  expect_wait_holds_back(waiting, event, [&](hipEvent_t) {
    REQUIRE_HIP(hipStreamWaitEvent(waiting, event, 0));
    return hipEventDestroy(event.release());
  });
}

CONFORMANCE_TEST(
    WaitEvent, RefusesUnknownFlags, covers("hipStreamWaitEvent"),
    promises("hipStreamWaitEvent returns hipErrorInvalidValue for flags that it does not define.",
             hip_api("hipStreamWaitEvent"))) {
  const Event event;
  event.record();
  EXPECT_HIP_ERROR(hipStreamWaitEvent(nullptr, event, 0x100), hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    EventRecord, WithFlagsRefusesUnknownOnes, covers("hipEventRecordWithFlags"),
    promises(
        "hipEventRecordWithFlags returns hipErrorInvalidValue for flags that it does not define.",
        hip_api("hipEventRecordWithFlags"))) {
  const Event event;
  EXPECT_HIP_ERROR(hipEventRecordWithFlags(event.get(), nullptr, 0x100), hipErrorInvalidValue);
}

// Apart from the table's row, which also asks for the last error.
CONFORMANCE_TEST(EventCreate, NeedsAPlaceForTheEvent, covers("hipEventCreate"),
                 promises("hipEventCreate returns hipErrorInvalidValue for a null output.",
                          hip_api("hipEventCreate")),
                 from_level(Level::standard)) {
  EXPECT_HIP_ERROR(hipEventCreate(nullptr), hipErrorInvalidValue);
}

CONFORMANCE_TABLE(BadEventCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_handle{hipErrorInvalidHandle, hipErrorInvalidValue};
  const auto event = unread_output<hipEvent_t>;
  add_bad_calls(
      "BadEvent",
      {{"hipEventCreate", "NullOutput", invalid, [] { return hipEventCreate(nullptr); }},
       {"hipEventCreateWithFlags", "NullOutput", invalid,
        [] { return hipEventCreateWithFlags(nullptr, 0); }},
       {"hipEventCreateWithFlags", "UnknownFlags", invalid,
        [=] { return hipEventCreateWithFlags(event(), 0x100); }},
       {"hipEventCreateWithFlags", "InterprocessWithTiming", invalid,
        [=] { return hipEventCreateWithFlags(event(), hipEventInterprocess); }},
       {"hipEventRecord", "Null", no_handle, [] { return hipEventRecord(nullptr, nullptr); }},
       {"hipEventRecord_spt", "Null", no_handle,
        [] { return hipEventRecord_spt(nullptr, nullptr); }},
       {"hipEventQuery", "Null", no_handle, [] { return hipEventQuery(nullptr); }},
       {"hipEventSynchronize", "Null", no_handle, [] { return hipEventSynchronize(nullptr); }},
       {"hipEventDestroy", "Null", no_handle, [] { return hipEventDestroy(nullptr); }},
       {"hipStreamWaitEvent", "UnknownFlags", invalid,
        [] { return hipStreamWaitEvent(nullptr, Event().release(), 0x100); }},
       {"hipStreamWaitEvent_spt", "UnknownFlags", invalid,
        [] { return hipStreamWaitEvent_spt(nullptr, Event().release(), 0x100); }},
       {"hipStreamWaitEvent", "Null", no_handle,
        [] { return hipStreamWaitEvent(nullptr, nullptr, 0); }}});
}

}  // namespace
}  // namespace hipcts
