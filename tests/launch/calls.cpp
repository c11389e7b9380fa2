#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "tests/launch/shape_recorder.h"

namespace hipcts {
namespace {

constexpr unsigned kWordSetAfterLaunch = 77;

// Few blocks, so that a cooperative launch fits on any device.
void expect_three_dimensions(const LaunchCall& call) {
  const ShapeRecorder recorder(call, kPlainKernel, 1000);
  for (const Launch& shape : {Launch{1, 1},
                              {{2, 1, 3}, {5, 4, 3}},
                              {{1, 5, 1}, {1, 1, 9}, 4},
                              {{3, 2, 1}, {33, 2, 1}, 8196}}) {
    recorder.expect_runs(shape);
  }
}

void expect_largest_blocks(const LaunchCall& call) {
  const int* most = device_properties().maxThreadsDim;
  const ShapeRecorder recorder(call, kPlainKernel, device_properties().maxThreadsPerBlock);
  for (const dim3 block : {dim3(most[0], 1, 1), dim3(1, most[1], 1), dim3(1, 1, most[2])}) {
    recorder.expect_runs({1, block});
  }
}

// `argument` is what the call is given for `stream`.
void expect_keeps_its_place(const LaunchCall& call, hipStream_t stream, hipStream_t argument) {
  const Launch shape{2, 3, 0, argument};
  const ShapeRecorder recorder(call, kPlainKernel, 6);
  recorder.expect_runs(shape);
  const HeldStream held(stream);
  held.expect_does_not_block(call.name,
                             [&] { return recorder.try_launch(recorder.parameters(shape)); });
  held.linger();
  recorder.expect_not_run("ahead of earlier work");
  recorder.set_word(kWordSetAfterLaunch);
  held.release();
  REQUIRE_HIP(hipStreamSynchronize(stream));
  recorder.expect_recorded(shape, kWordSetAfterLaunch);
}

// The null stream would wait for the other stream.
void expect_null_is_per_thread(const LaunchCall& call) {
  expect_keeps_its_place(call, hipStreamPerThread, nullptr);
  const ShapeRecorder recorder(call, kPlainKernel, 1);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  REQUIRE_HIP(recorder.try_launch(recorder.parameters({1, 1})));
  held.expect_does_not_block("the kernel", [] { return hipStreamSynchronize(hipStreamPerThread); });
  recorder.expect_recorded({1, 1}, 0);
}

enum class GivenEvents { both, start_only, stop_only };

void expect_events_follow_the_kernel(const LaunchCall& call, GivenEvents given) {
  const bool with_start = given != GivenEvents::stop_only;
  const bool with_stop = given != GivenEvents::start_only;
  const Event start;
  const Event stop;
  const ShapeRecorder recorder(call, kPlainKernel, 1);
  const HeldStream held;
  kernels::LaunchParameters parameters = recorder.parameters({1, 1, 0, held});
  if (with_start) parameters.start = start;
  if (with_stop) parameters.stop = stop;
  REQUIRE_HIP(recorder.try_launch(parameters));
  held.linger();
  EXPECT_HIP_ERROR(hipEventQuery(start), with_start ? hipErrorNotReady : hipSuccess);
  EXPECT_HIP_ERROR(hipEventQuery(stop), with_stop ? hipErrorNotReady : hipSuccess);
  held.expect_blocks("waiting for the kernel", [&] {
    return with_stop ? hipEventSynchronize(stop) : hipStreamSynchronize(held);
  });
  recorder.expect_recorded({1, 1}, 0);
}

void expect_events_time_the_kernel(const LaunchCall& call) {
  using Clock = std::chrono::steady_clock;
  const Event start;
  const Event stop;
  const ShapeRecorder recorder(call, kPlainKernel, 64);
  kernels::LaunchParameters parameters = recorder.parameters({1, 64});
  parameters.start = start;
  parameters.stop = stop;
  const auto before = Clock::now();
  REQUIRE_HIP(recorder.try_launch(parameters));
  stop.synchronize();
  const std::chrono::duration<float, std::milli> at_most = Clock::now() - before;
  const float elapsed = stop.milliseconds_since(start);
  EXPECT_GT(elapsed, 0);
  EXPECT_LE(elapsed, at_most.count() * 1.1F);
}

// Such a kernel need not wait for earlier ones, but it is still work of its stream.
void expect_any_order_launch_runs(const LaunchCall& call) {
  constexpr unsigned kAnyOrder = 1;
  const Stream stream;
  const Launch shape{3, 65, 0, stream};
  const ShapeRecorder recorder(call, kPlainKernel, 3 * 65);
  kernels::LaunchParameters parameters = recorder.parameters(shape);
  parameters.flags = kAnyOrder;
  REQUIRE_HIP(recorder.try_launch(parameters));
  stream.synchronize();
  recorder.expect_recorded(shape, 0);
}

Trait covers_call(const LaunchCall& call) {
  if (call.name != "hipLaunchByPtr") return covers(call.name);
  return covers(call.name, "hipConfigureCall", "hipSetupArgument");
}

CONFORMANCE_TABLE(LaunchCalls) {
  const Trait standard = from_level(Level::standard);
  for (const LaunchCall& call : launch_calls()) {
    const std::string suite = test_name_for(call.name);
    const Trait covered = covers_call(call);
    add_test(
        suite, "CoversGridsOfThreeDimensions",
        {covered,
         promises(fmt::format("{} runs every thread, with the given grid, block and shared memory.",
                              call.name),
                  call.described_in)},
        [&call] { expect_three_dimensions(call); });
    add_test(suite, "RunsTheLargestBlockInEachDimension",
             {covered,
              promises(fmt::format("{} runs a block of maxThreadsDim threads along x, y or z.",
                                   call.name),
                       call.described_in + hip_api("hipDeviceProp_t")),
              standard},
             [&call] { expect_largest_blocks(call); });
    const Trait keeps_stream_order = promises(
        fmt::format("{} returns at once, and its kernel waits for the stream's earlier work.",
                    call.name),
        call.described_in + cuda_guide("Asynchronous Concurrent Execution"));
    if (call.null_is_per_thread_stream) {
      add_test(
          suite, "TakesNullForThePerThreadStream",
          {covered,
           promises(fmt::format("{} with a null stream launches in hipStreamPerThread.", call.name),
                    cuda_api("Stream synchronization behavior")),
           standard},
          [&call] { expect_null_is_per_thread(call); });
      add_test(suite, "KeepsItsPlaceInAGivenStream", {covered, keeps_stream_order, standard},
               [&call] {
                 const Stream stream(hipStreamNonBlocking);
                 expect_keeps_its_place(call, stream, stream);
               });
    } else {
      add_test_per_stream_kind(
          suite, "KeepsItsPlace", covered, keeps_stream_order,
          [&call](const AnyStream& stream) { expect_keeps_its_place(call, stream, stream); });
    }
    if (!call.takes_events) continue;
    add_test(
        suite, "EventsFollowTheKernel",
        {covered,
         promises(
             fmt::format(
                 "The events of {} are not ready before its kernel runs, and stop waits for it.",
                 call.name),
             call.described_in),
         standard},
        [&call] { expect_events_follow_the_kernel(call, GivenEvents::both); });
    add_test(suite, "EitherEventIsOptional",
             {covered,
              promises(fmt::format("{} takes a start event without a stop event, and the reverse.",
                                   call.name),
                       call.described_in),
              standard},
             [&call] {
               expect_events_follow_the_kernel(call, GivenEvents::start_only);
               expect_events_follow_the_kernel(call, GivenEvents::stop_only);
             });
    add_test(
        suite, "EventsTimeTheKernel",
        {covered,
         promises(
             fmt::format(
                 "The time between the events of {} is above 0, and within what the host measures.",
                 call.name),
             call.described_in),
         standard},
        [&call] { expect_events_time_the_kernel(call); });
    add_test(suite, "RunsAKernelOfAnyOrder",
             {covered,
              promises(fmt::format(
                           "A kernel from {} with hipExtAnyOrderLaunch is done when its stream is.",
                           call.name),
                       call.described_in),
              standard},
             [&call] { expect_any_order_launch_runs(call); });
  }
}

CONFORMANCE_TEST(
    HccModuleLaunchKernel, CoversGridsOfThreeDimensions, covers("hipHccModuleLaunchKernel"),
    promises(
        "hipHccModuleLaunchKernel runs every thread, with the given grid, block and shared memory.",
        hip_api("hipHccModuleLaunchKernel") + hip_api("hipExtModuleLaunchKernel"))) {
  expect_three_dimensions(hcc_module_launch_kernel());
}

CONFORMANCE_TEST(HccModuleLaunchKernel, KeepsItsPlaceInAGivenStream,
                 covers("hipHccModuleLaunchKernel"),
                 promises("hipHccModuleLaunchKernel returns at once, and its kernel waits for the "
                          "stream's earlier work.",
                          hip_api("hipHccModuleLaunchKernel") +
                              hip_api("hipExtModuleLaunchKernel")),
                 from_level(Level::standard)) {
  const Stream stream(hipStreamNonBlocking);
  expect_keeps_its_place(hcc_module_launch_kernel(), stream, stream);
}

CONFORMANCE_TEST(Dim3, IsOneWhereNoSizeIsGiven, covers("dim3"),
                 promises("dim3's constructor sets each dimension that is left out to 1.",
                          hip_manual("HIP C++ language extensions"))) {
  EXPECT_EQ(describe({dim3(), dim3(7)}), describe({dim3(1, 1, 1), dim3(7, 1, 1)}));
  const dim3 flat(7, 8);
  expect_values<unsigned>("dim3(7, 8)", {flat.x, flat.y, flat.z}, {7, 8, 1});
}

CONFORMANCE_TEST(
    LaunchKernel, RunsLongGridsInEachDimension, covers("hipLaunchKernel"),
    promises("hipLaunchKernel runs every block of a grid that is long in x, y or z alone.",
             hip_api("hipLaunchKernel")),
    from_level(Level::standard)) {
  const unsigned blocks = by_level(257, 4097, 65535);
  const ShapeRecorder recorder(hip_launch_kernel(), kPlainKernel, blocks);
  for (const dim3 grid : {dim3(blocks, 1, 1), dim3(1, blocks, 1), dim3(1, 1, blocks)}) {
    recorder.expect_runs({grid, 1});
  }
}

CONFORMANCE_TEST(
    CallConfiguration, PopGivesWhatWasPushedLast,
    covers("__hipPushCallConfiguration", "__hipPopCallConfiguration"),
    promises("__hipPopCallConfiguration gives back the pushed configurations, last first.",
             hip_api("__hipPushCallConfiguration") + hip_api("__hipPopCallConfiguration"))) {
  const Stream stream;
  const std::vector<Launch> shapes{{{1, 2, 3}, {4, 5, 6}, 7, stream}, {{8, 9, 10}, {3, 2, 1}, 64}};
  for (const Launch& shape : shapes) {
    REQUIRE_HIP(
        __hipPushCallConfiguration(shape.grid, shape.block, shape.shared_bytes, shape.stream));
  }
  for (const Launch& want : {shapes[1], shapes[0]}) {
    Launch got{0, 0, 0, hipStreamPerThread};
    REQUIRE_HIP(__hipPopCallConfiguration(&got.grid, &got.block, &got.shared_bytes, &got.stream));
    EXPECT_EQ(describe(got), describe(want));
    EXPECT_EQ(got.stream, want.stream);
  }
}

}  // namespace
}  // namespace hipcts
