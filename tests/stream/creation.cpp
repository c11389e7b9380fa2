#include "common/check/bad_calls.h"
#include "common/check/trail.h"
#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "common/hip/memory_capabilities.h"
#include "common/platform/memory.h"
#include "tests/stream/citations.h"
#include "tests/stream/platform.h"

namespace hipcts {
namespace {

using BareStream = Owned<hipStream_t, destroy_idle_stream>;

unsigned flags_of(hipStream_t stream) {
  auto flags = poisoned<unsigned>();
  REQUIRE_HIP(hipStreamGetFlags(stream, &flags));
  return flags;
}

int priority_of(hipStream_t stream) {
  int priority = poisoned<int>();
  REQUIRE_HIP(hipStreamGetPriority(stream, &priority));
  return priority;
}

CONFORMANCE_TEST(
    StreamCreate, GivesABlockingStreamOfDefaultPriority, covers("hipStreamCreate"),
    promises(
        "hipStreamCreate gives a working stream with the flags hipStreamDefault and priority 0.",
        hip_api("hipStreamDefault") + cuda_api("cuStreamCreateWithPriority"))) {
  BareStream stream;
  REQUIRE_HIP(hipStreamCreate(stream.out()));
  EXPECT_EQ(flags_of(stream), hipStreamDefault);
  EXPECT_EQ(priority_of(stream), 0);
  expect_stream_works(stream);
}

CONFORMANCE_TEST(StreamCreate, WithFlagsGivesAStreamThatKeepsThem,
                 covers("hipStreamCreateWithFlags"),
                 promises("hipStreamCreateWithFlags gives a working stream, for which "
                          "hipStreamGetFlags gives those flags.",
                          hip_api("hipStreamCreateWithFlags") + hip_api("hipStreamGetFlags"))) {
  for (const unsigned flags : {hipStreamDefault, hipStreamNonBlocking}) {
    BareStream stream;
    REQUIRE_HIP(hipStreamCreateWithFlags(stream.out(), flags));
    ASSERT_NE(stream.get(), nullptr);
    EXPECT_EQ(flags_of(stream), flags);
    expect_stream_works(stream);
  }
}

CONFORMANCE_TEST(
    StreamPriority, IsKeptOrClampedToTheRange,
    covers("hipStreamCreateWithPriority", "hipStreamGetPriority", "hipStreamGetFlags",
           "hipDeviceGetStreamPriorityRange"),
    promises("hipStreamGetPriority gives the priority asked for, clamped to the device's range.",
             hip_api("hipDeviceGetStreamPriorityRange") + cuda_api("cudaStreamGetPriority"))) {
  // On the wrong side of 0, so that an unwritten end cannot pass for a vast range.
  int least = -1;
  int greatest = 1;
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  ASSERT_TRUE(greatest <= 0 && least >= 0) << "greatest " << greatest << ", least " << least;
  for (int priority = greatest - 2; priority <= least + 2; ++priority) {
    const unsigned flags = priority % 2 == 0 ? hipStreamDefault : hipStreamNonBlocking;
    BareStream stream;
    REQUIRE_HIP(hipStreamCreateWithPriority(stream.out(), flags, priority));
    EXPECT_EQ(priority_of(stream), std::clamp(priority, greatest, least)) << "asked " << priority;
    EXPECT_EQ(flags_of(stream), flags);
    expect_stream_works(stream);
  }
}

CONFORMANCE_TEST(
    StreamPriority, EitherEndOfTheRangeIsOptional, covers("hipDeviceGetStreamPriorityRange"),
    promises(
        "hipDeviceGetStreamPriorityRange takes null for either output, and still writes the other.",
        cuda_api("cuCtxGetStreamPriorityRange"))) {
  std::vector<int> together(2, poisoned<int>());
  std::vector<int> apart(2, 1000);
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&together[0], &together[1]));
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(&apart[0], nullptr));
  REQUIRE_HIP(hipDeviceGetStreamPriorityRange(nullptr, &apart[1]));
  expect_values("least and greatest", apart, together);
}

CONFORMANCE_TABLE(StreamGetters) {
  add_test_per_stream_kind(
      "StreamGetters", "GiveTheFlags", covers("hipStreamGetFlags"),
      promises("hipStreamGetFlags gives hipStreamNonBlocking for such a stream, and "
               "hipStreamDefault for any other.",
               hip_api("hipStreamGetFlags") + cuda_api("Stream synchronization behavior")),
      [](const AnyStream& stream) {
        const bool non_blocking = stream.kind() == AnyStream::Kind::non_blocking;
        EXPECT_EQ(flags_of(stream), non_blocking ? hipStreamNonBlocking : hipStreamDefault);
      });
  add_test_per_stream_kind(
      "StreamGetters", "GiveTheDefaultPriority", covers("hipStreamGetPriority"),
      promises("hipStreamGetPriority gives 0 for a stream that was given no priority.",
               hip_api("hipStreamGetPriority") + cuda_api("cuStreamCreateWithPriority")),
      [](const AnyStream& stream) { EXPECT_EQ(priority_of(stream), 0); });
  add_test_per_stream_kind(
      "StreamGetters", "GiveTheDevice", covers("hipStreamGetDevice"),
      promises("hipStreamGetDevice gives the stream's device, which here is the current one.",
               hip_api("hipStreamGetDevice")),
      [](const AnyStream& stream) {
        hipDevice_t device = -1;
        REQUIRE_HIP(hipStreamGetDevice(hipStream_t{stream}, &device));
        EXPECT_EQ(device, settings().device);
      });
  add_test_per_stream_kind(
      "StreamGetters", "GiveTheDeviceId", covers("hipGetStreamDeviceId"),
      promises("hipGetStreamDeviceId returns the stream's device, which here is the current one.",
               hip_api("hipGetStreamDeviceId")),
      [](const AnyStream& stream) {
        EXPECT_EQ(hipGetStreamDeviceId(hipStream_t{stream}), settings().device);
      });
}

CONFORMANCE_TEST(StreamGetters, SptOnesDescribeTheStreamGivenOrThePerThreadOne,
                 covers("hipStreamGetFlags_spt", "hipStreamGetPriority_spt"),
                 promises("The _spt getters give a stream's flags and priority, and for null those "
                          "of the per-thread stream.",
                          spt_stream_calls())) {
  const BareStream created = separate_stream();
  for (const hipStream_t stream : {created.get(), hipStream_t{}}) {
    auto flags = poisoned<unsigned>();
    int priority = poisoned<int>();
    REQUIRE_HIP(hipStreamGetFlags_spt(stream, &flags));
    REQUIRE_HIP(hipStreamGetPriority_spt(stream, &priority));
    EXPECT_EQ(flags, stream == nullptr ? hipStreamDefault : hipStreamNonBlocking);
    EXPECT_EQ(priority, stream == nullptr ? 0 : priority_of(created));
  }
}

// The call may wait for the work or not.
CONFORMANCE_TEST(
    StreamDestroy, LetsQueuedWorkFinish, covers("hipStreamDestroy"),
    promises("Kernels that are queued when hipStreamDestroy is called still run, in order.",
             hip_api("hipStreamDestroy") + cuda_api("cudaStreamDestroy"))) {
  const Trail trail;
  const hipStream_t stream = Stream().release();
  const HeldStream held(stream);
  trail.enqueue(stream, 1);
  trail.enqueue(stream, 2);
  BackgroundCall destroying([&] { REQUIRE_HIP(hipStreamDestroy(stream)); });
  destroying.wait_until_started();
  trail.expect_around_release(held, {}, {1, 2});
  destroying.join();
}

hipStream_t destroyed_stream() {
  require_capability(destroyed_streams_are_refused(), "a release that checks stream handles");
  const hipStream_t stream = Stream().release();
  REQUIRE_HIP(hipStreamDestroy(stream));
  return stream;
}

CONFORMANCE_TEST(
    StreamDestroy, InvalidatesTheHandle, covers("hipStreamDestroy"),
    promises(
        "Before HIP 7, hipStreamQuery and hipStreamDestroy refuse a stream that was destroyed.",
        hip_api("hipStreamDestroy") + hip_manual("HIP API 7.0 changes")),
    from_level(Level::standard)) {
  const hipStream_t stream = destroyed_stream();
  EXPECT_HIP_ERROR(hipStreamQuery(stream), errors::destroyed_stream());
  EXPECT_HIP_ERROR(hipStreamDestroy(stream), errors::destroyed_stream());
}

// Memory is not freed here, as that would wipe the last error.
CONFORMANCE_TABLE(DestroyedStreams) {
  const Errors destroyed = errors::destroyed_stream();
  // The comments of the calls for memory list InvalidValue.
  Errors destroyed_or_invalid = destroyed;
  destroyed_or_invalid.push_back(hipErrorInvalidValue);
  add_bad_calls("DestroyedStream",
                {{"hipStreamSynchronize", "It", destroyed,
                  [] { return hipStreamSynchronize(destroyed_stream()); }},
                 {"hipStreamSynchronize_spt", "It", destroyed,
                  [] { return hipStreamSynchronize_spt(destroyed_stream()); }},
                 {"hipMemPrefetchAsync", "It", destroyed_or_invalid,
                  [] {
                    void* memory = nullptr;
                    REQUIRE_HIP(hipMallocManaged(&memory, 4096, hipMemAttachGlobal));
                    return hipMemPrefetchAsync(memory, 4096, hipCpuDeviceId, destroyed_stream());
                  }},
                 {"hipFreeAsync", "It", destroyed_or_invalid, [] {
                    require_memory_pools();
                    void* const memory = allocate_device_memory(4096).release();
                    return hipFreeAsync(memory, destroyed_stream());
                  }}});
}

CONFORMANCE_TABLE(BadStreamCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const Errors no_handle{hipErrorInvalidHandle};
  const auto stream = unread_output<hipStream_t>;
  add_bad_calls(
      "BadStream",
      {{"hipStreamCreate", "NullOutput", invalid, [] { return hipStreamCreate(nullptr); }},
       {"hipStreamCreateWithFlags", "NullOutput", invalid,
        [] { return hipStreamCreateWithFlags(nullptr, 0); }},
       {"hipStreamCreateWithFlags", "UnknownFlags", invalid,
        [=] { return hipStreamCreateWithFlags(stream(), 0x100); }},
       {"hipStreamCreateWithPriority", "NullOutput", invalid,
        [] { return hipStreamCreateWithPriority(nullptr, 0, 0); }},
       {"hipStreamCreateWithPriority", "UnknownFlags", invalid,
        [=] { return hipStreamCreateWithPriority(stream(), 0x100, 0); }},
       {"hipStreamDestroy", "TheNullStream", no_handle, [] { return hipStreamDestroy(nullptr); }},
       {"hipStreamDestroy", "ThePerThreadStream", no_handle,
        [] { return hipStreamDestroy(hipStreamPerThread); }},
       {"hipStreamGetFlags", "NullOutput", invalid,
        [] { return hipStreamGetFlags(hipStreamPerThread, nullptr); }},
       {"hipStreamGetPriority", "NullOutput", invalid,
        [] { return hipStreamGetPriority(hipStreamPerThread, nullptr); }},
       {"hipStreamGetFlags_spt", "NullOutput", invalid,
        [] { return hipStreamGetFlags_spt(nullptr, nullptr); }},
       {"hipStreamGetPriority_spt", "NullOutput", invalid,
        [] { return hipStreamGetPriority_spt(nullptr, nullptr); }},
       {"hipStreamGetDevice", "NullOutput", invalid,
        [] { return hipStreamGetDevice(hipStreamPerThread, nullptr); }}});
}

}  // namespace
}  // namespace hipcts
