#include <set>
#include <thread>

#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "kernels/multi_device/tally.h"

namespace hipcts {
namespace {

const Trait kSetAndGet = covers("hipSetDevice", "hipGetDevice");

CONFORMANCE_TEST(CurrentDevice, EachCanBeSetAndUsed, kSetAndGet,
                 promises("After hipSetDevice, hipGetDevice gives that device and kernels run.",
                          hip_api("hipSetDevice") + hip_api("hipGetDevice"))) {
  for (const int device : like_devices()) {
    const OnDevice on(device);
    EXPECT_EQ(current_device(), device);
    expect_stream_works();
  }
}

CONFORMANCE_TEST(CurrentDevice, IsKeptWhenAnOrdinalIsRefused, kSetAndGet,
                 promises("hipSetDevice returns hipErrorInvalidDevice for an ordinal out of range, "
                          "and changes nothing.",
                          hip_api("hipSetDevice"))) {
  const OnDevice on(like_devices().back());
  for (const int ordinal : {-1, device_count()}) {
    EXPECT_HIP_ERROR(hipSetDevice(ordinal), hipErrorInvalidDevice);
    EXPECT_EQ(current_device(), like_devices().back());
  }
}

CONFORMANCE_TEST(CurrentDevice, EachThreadHasItsOwn, kSetAndGet,
                 promises("hipSetDevice changes the current device of the calling thread only.",
                          hip_api("hipSetDevice"))) {
  const std::array devices{settings().device, other_device()};
  std::atomic<int> selected = 0;
  on_threads(4, [&](int thread) {
    REQUIRE_HIP(hipSetDevice(devices[thread % 2]));
    ++selected;
    eventually([&] { return selected == 4; });
    EXPECT_EQ(current_device(), devices[thread % 2]);
    expect_stream_works();
  });
  EXPECT_EQ(current_device(), settings().device);
}

CONFORMANCE_TEST(
    CurrentDevice, IsTheFirstOnANewThread, covers("hipGetDevice"),
    promises("hipGetDevice gives 0 on a new thread, whichever device its parent has set.",
             cuda_guide("Device Selection"))) {
  const OnDevice on(std::max(settings().device, other_device()));
  int device = -1;
  std::thread([&] { EXPECT_HIP_SUCCESS(hipGetDevice(&device)); }).join();
  EXPECT_EQ(device, 0);
}

CONFORMANCE_TEST(CurrentDevice, OwnsNewAllocations, covers("hipSetDevice", "hipMalloc"),
                 promises("hipMalloc allocates on the current device.", hip_api("hipSetDevice"))) {
  for (const int device : {other_device(), settings().device}) {
    const auto memory = made_on<Buffer<int>>(device, std::size_t{1});
    hipPointerAttribute_t attributes{};
    REQUIRE_HIP(hipPointerGetAttributes(&attributes, memory.data()));
    EXPECT_EQ(attributes.device, device);
  }
}

void expect_streams_know_their_device(int (*device_of)(hipStream_t)) {
  const int other = other_device();
  EXPECT_EQ(device_of(made_on<Stream>(other)), other);
  for (const int device : {settings().device, other}) {
    const OnDevice on(device);
    EXPECT_EQ(device_of(nullptr), device);
    EXPECT_EQ(device_of(hipStreamPerThread), device);
  }
}

CONFORMANCE_TEST(CurrentDevice, OwnsNewAndDefaultStreams, covers("hipStreamGetDevice"),
                 promises("hipStreamGetDevice gives the device that a stream was created on, or "
                          "for a default stream the current one.",
                          hip_api("hipSetDevice") + hip_api("hipStreamGetDevice"))) {
  expect_streams_know_their_device([](hipStream_t stream) {
    hipDevice_t device = -1;
    REQUIRE_HIP(hipStreamGetDevice(stream, &device));
    return device;
  });
}

CONFORMANCE_TEST(CurrentDevice, GivesItsIdToNewAndDefaultStreams, covers("hipGetStreamDeviceId"),
                 promises("hipGetStreamDeviceId gives the device that a stream was created on, or "
                          "for a default stream the current one.",
                          hip_api("hipSetDevice") + hip_api("hipGetStreamDeviceId"))) {
  expect_streams_know_their_device([](hipStream_t stream) { return hipGetStreamDeviceId(stream); });
}

// The tally of the device on which `stream` runs its kernels.
unsigned add_to_tally(hipStream_t stream, unsigned amount) {
  const Buffer<unsigned> sum(1, MemoryKind::pinned);
  launch(kernels::add_to_tally, {1, 1, 0, stream}, sum.data(), amount);
  REQUIRE_HIP(hipStreamSynchronize(stream));
  return sum.read_one();
}

// `work` adds `amount` to a tally, which must be the other device's.
void expect_runs_on_the_other_device(const std::function<void(unsigned amount)>& work) {
  const auto tallies = [] {
    const unsigned here = add_to_tally(nullptr, 0);
    const OnDevice on(other_device());
    return std::vector{here, add_to_tally(nullptr, 0)};
  };
  const std::vector<unsigned> before = tallies();
  work(5);
  expect_values("tallies of this and the other device", tallies(), {before[0], before[1] + 5});
}

CONFORMANCE_TEST(CurrentDevice, RunsKernelsOfTheNullStream, covers("hipSetDevice"),
                 promises("A kernel in the null stream runs on the device that hipSetDevice chose.",
                          hip_api("hipSetDevice"))) {
  expect_runs_on_the_other_device([](unsigned amount) {
    const OnDevice on(other_device());
    add_to_tally(nullptr, amount);
  });
}

CONFORMANCE_TEST(
    CurrentDevice, RunsKernelsOfThePerThreadStream, covers("hipSetDevice"),
    promises(
        "A kernel in hipStreamPerThread runs on the current device, also after a change of device.",
        hip_api("hipSetDevice") + cuda_api("Stream synchronization behavior"))) {
  expect_runs_on_the_other_device([](unsigned amount) {
    add_to_tally(hipStreamPerThread, 0);
    const OnDevice on(other_device());
    add_to_tally(hipStreamPerThread, amount);
  });
}

CONFORMANCE_TEST(
    CurrentDevice, YieldsToTheDeviceOfAStream, covers("hipLaunchKernel"),
    promises("A kernel in another device's stream runs on that device, not on the current one.",
             hip_api("hipSetDevice"))) {
  require_amd("launches in another device's stream");
  expect_runs_on_the_other_device(
      [](unsigned amount) { add_to_tally(made_on<Stream>(other_device()), amount); });
}

CONFORMANCE_TEST(SeparateDevices, HaveDifferentUuids, covers("hipDeviceGetUuid"),
                 promises("hipDeviceGetUuid gives two devices different bytes.",
                          hip_api("hipDeviceGetUuid"))) {
  std::set<std::string> uuids;
  for (const int device : {settings().device, other_device()}) {
    hipUUID uuid{};
    REQUIRE_HIP(hipDeviceGetUuid(&uuid, device));
    uuids.emplace(uuid.bytes, sizeof uuid.bytes);
  }
  EXPECT_EQ(uuids.size(), 2);
}

CONFORMANCE_TEST(SeparateDevices, DoNotWaitForEachOther,
                 covers("hipDeviceSynchronize", "hipSetDevice"),
                 promises("hipSetDevice, kernels and hipDeviceSynchronize do not wait for another "
                          "device's null stream.",
                          hip_api("hipSetDevice") + cuda_guide("Stream and Event Behavior"))) {
  const int other = other_device();
  const Trail trail;
  const HeldStream held(nullptr);
  trail.enqueue(nullptr, 1);
  held.expect_does_not_block("hipSetDevice", [&] { return hipSetDevice(other); });
  trail.enqueue(nullptr, 2);
  held.expect_does_not_block("hipDeviceSynchronize", hipDeviceSynchronize);
  select_test_device();
  trail.expect_around_release(held, {2}, {2, 1});
}

CONFORMANCE_TEST(SeparateDevices, HaveTheirOwnFlags,
                 covers("hipSetDeviceFlags", "hipGetDeviceFlags"),
                 promises("hipSetDeviceFlags changes the schedule flag of the current device only.",
                          hip_api("hipSetDeviceFlags") + hip_api("hipGetDeviceFlags")),
                 fresh_process(), from_level(Level::standard)) {
  const std::pair<int, unsigned> schedules[] = {{other_device(), hipDeviceScheduleYield},
                                                {settings().device, hipDeviceScheduleBlockingSync}};
  for (const auto& [device, schedule] : schedules) {
    const OnDevice on(device);
    REQUIRE_HIP(hipSetDeviceFlags(schedule));
  }
  for (const auto& [device, schedule] : schedules) {
    const OnDevice on(device);
    auto flags = poisoned<unsigned>();
    REQUIRE_HIP(hipGetDeviceFlags(&flags));
    EXPECT_EQ(flags & hipDeviceScheduleMask, schedule) << "device " << device;
  }
}

CONFORMANCE_TEST(
    SeparateDevices, ResettingOneLeavesTheOther, covers("hipDeviceReset"),
    promises("hipDeviceReset leaves the memory and the streams of another device intact.",
             hip_api("hipDeviceReset")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const std::vector<int> values{1, 2, 3};
  const Buffer<int> memory(values);
  const Stream stream;
  {
    const OnDevice on(other_device());
    expect_stream_works();
    REQUIRE_HIP(hipDeviceReset());
  }
  expect_values("memory of this device", memory.read(), values);
  expect_stream_works(stream);
}

// Step 1 is held on the other device, and `event` follows it.
void expect_order_across_devices(const std::function<void(const Event&, const HeldStream&)>& wait,
                                 const Trail::Steps& before_the_release) {
  const int other = other_device();
  const Trail trail;
  const auto event = made_on<Event>(other);
  const auto held = made_on<HeldStream>(other);
  {
    const OnDevice on(other);
    trail.enqueue(held, 1);
    event.record(held);
  }
  wait(event, held);
  trail.enqueue(nullptr, 2);
  trail.expect_around_release(held, before_the_release, {1, 2});
}

CONFORMANCE_TEST(EventOfAnotherDevice, HoldsBackAStream, covers("hipStreamWaitEvent"),
                 promises("hipStreamWaitEvent makes a stream wait for an event of another device.",
                          cuda_guide("Stream and Event Behavior"))) {
  expect_order_across_devices(
      [](const Event& event, const HeldStream&) {
        REQUIRE_HIP(hipStreamWaitEvent(nullptr, event, 0));
      },
      {});
}

CONFORMANCE_TEST(EventOfAnotherDevice, CanBeQueriedAndWaitedFor,
                 covers("hipEventQuery", "hipEventSynchronize"),
                 promises("hipEventQuery and hipEventSynchronize work on an event whose device is "
                          "not the current one.",
                          cuda_guide("Stream and Event Behavior"))) {
  expect_order_across_devices(
      [](const Event& event, const HeldStream& held) {
        EXPECT_HIP_ERROR(hipEventQuery(event), hipErrorNotReady);
        held.expect_blocks("hipEventSynchronize", [&] { return hipEventSynchronize(event); });
      },
      {1, 2});
}

CONFORMANCE_TEST(EventOfAnotherDevice, CannotBeRecordedHere, covers("hipEventRecord"),
                 promises("hipEventRecord refuses an event and a stream of different devices.",
                          cuda_guide("Stream and Event Behavior"))) {
  const auto event = made_on<Event>(other_device());
  const Stream stream;
  EXPECT_HIP_ERROR(hipEventRecord(event, stream), hipErrorInvalidHandle, hipErrorInvalidValue);
}

CONFORMANCE_TEST(EventOfAnotherDevice, CannotBeTimedAgainstOneOfThis, covers("hipEventElapsedTime"),
                 promises("hipEventElapsedTime refuses two events of different devices.",
                          cuda_guide("Stream and Event Behavior"))) {
  const Event here;
  here.record();
  here.synchronize();
  const OnDevice on(other_device());
  const Event there;
  there.record();
  there.synchronize();
  EXPECT_HIP_ERROR(hipEventElapsedTime(unread_output<float>(), here, there), hipErrorInvalidHandle,
                   hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
