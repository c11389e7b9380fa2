#include <thread>

#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"

namespace hipcts {
namespace {

using Clock = std::chrono::steady_clock;

float milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<float, std::milli>(Clock::now() - start).count();
}

// The host brackets the interval from inside and outside, so no load on the machine can upset it.
void expect_measures_a_hold(const AnyStream& stream) {
  constexpr float kClockSlack = 1.1F;
  const Event start;
  const Event stop;
  const auto before_start = Clock::now();
  start.record(stream);
  start.synchronize();
  const auto after_start = Clock::now();
  const HeldStream held(stream);
  stop.record(stream);
  std::this_thread::sleep_for(std::chrono::milliseconds(30));
  const float at_least = milliseconds_since(after_start);
  held.release();
  stop.synchronize();
  const float at_most = milliseconds_since(before_start);
  // Asking late must not lengthen the interval.
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  const float elapsed = stop.milliseconds_since(start);
  EXPECT_GE(elapsed, at_least / kClockSlack);
  EXPECT_LE(elapsed, at_most * kClockSlack);
}

CONFORMANCE_TABLE(ElapsedTime) {
  add_test_per_stream_kind("ElapsedTime", "MeasuresAHold", covers("hipEventElapsedTime"),
                           promises("hipEventElapsedTime agrees with the host's clock, within 10%, "
                                    "on how long a stream was held.",
                                    hip_api("hipEventElapsedTime")),
                           expect_measures_a_hold);
}

CONFORMANCE_TEST(ElapsedTime, AddsUpAcrossStreams, covers("hipEventElapsedTime"),
                 promises("For events in two streams, the times from A to B and from B to C add up "
                          "to that from A to C.",
                          hip_api("hipEventElapsedTime"))) {
  const std::array<Stream, 2> streams{Stream(), Stream()};
  const std::array<Event, 3> events{Event(), Event(), Event()};
  for (std::size_t i = 0; i < events.size(); ++i) {
    events[i].record(streams[i % 2]);
    events[i].synchronize();
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  const float first = events[1].milliseconds_since(events[0]);
  const float second = events[2].milliseconds_since(events[1]);
  EXPECT_GT(first, 0);
  EXPECT_GT(second, 0);
  EXPECT_NEAR(events[2].milliseconds_since(events[0]), first + second, 0.01);
  EXPECT_EQ(events[0].milliseconds_since(events[0]), 0);
}

CONFORMANCE_TEST(
    ElapsedTime, UsesTheLatestRecord, covers("hipEventElapsedTime", "hipEventRecord"),
    promises("hipEventElapsedTime uses the later time of an event that was recorded twice.",
             hip_api("hipEventRecord"))) {
  const Event twice;
  const Event once;
  for (const Event* event : {&twice, &once, &twice}) {
    event->record();
    event->synchronize();
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }
  EXPECT_GT(twice.milliseconds_since(once), 0);
}

hipError_t elapsed(hipEvent_t start, hipEvent_t stop) {
  return hipEventElapsedTime(unread_output<float>(), start, stop);
}

CONFORMANCE_TEST(
    ElapsedTime, IsNotReadyUntilBothEventsAre, covers("hipEventElapsedTime"),
    promises("hipEventElapsedTime returns hipErrorNotReady while either event is pending.",
             hip_api("hipEventElapsedTime"))) {
  const Event done;
  const Event pending;
  done.record();
  done.synchronize();
  const HeldStream held;
  pending.record(held);
  EXPECT_HIP_ERROR(elapsed(done, pending), hipErrorNotReady);
  EXPECT_HIP_ERROR(elapsed(pending, done), hipErrorNotReady);
  held.release();
  pending.synchronize();
  EXPECT_HIP_SUCCESS(elapsed(done, pending));
}

void expect_cannot_be_timed(hipEvent_t event) {
  const Event timed;
  timed.record();
  timed.synchronize();
  EXPECT_HIP_ERROR(elapsed(event, timed), hipErrorInvalidHandle);
  EXPECT_HIP_ERROR(elapsed(timed, event), hipErrorInvalidHandle);
  EXPECT_HIP_ERROR(elapsed(event, event), hipErrorInvalidHandle);
}

CONFORMANCE_TEST(
    ElapsedTime, RefusesAnUnrecordedEvent, covers("hipEventElapsedTime"),
    promises(
        "hipEventElapsedTime returns hipErrorInvalidHandle if either event was never recorded.",
        hip_api("hipEventElapsedTime"))) {
  expect_cannot_be_timed(Event());
}

CONFORMANCE_TEST(ElapsedTime, RefusesAnEventWithoutTiming,
                 covers("hipEventElapsedTime", "hipEventCreateWithFlags"),
                 promises("hipEventElapsedTime returns hipErrorInvalidHandle if either event has "
                          "hipEventDisableTiming.",
                          cuda_api("cudaEventElapsedTime"))) {
  const Event untimed(hipEventDisableTiming);
  untimed.record();
  untimed.synchronize();
  expect_cannot_be_timed(untimed);
}

CONFORMANCE_TEST(
    ElapsedTime, RefusesNullArguments, covers("hipEventElapsedTime"),
    promises("A null event gives hipErrorInvalidHandle, and a null output hipErrorInvalidValue.",
             hip_api("hipEventElapsedTime"))) {
  expect_cannot_be_timed(nullptr);
  const Event event;
  event.record();
  event.synchronize();
  EXPECT_HIP_ERROR(hipEventElapsedTime(nullptr, event, event), hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
