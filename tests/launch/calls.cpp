#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "tests/launch/witness_run.h"

namespace hipcts {
namespace {

constexpr unsigned kLateWord = 77;

// Few blocks, so that a cooperative launch fits on any device.
void expect_three_dimensions(const LaunchCall& call) {
  const WitnessRun run(call, kPlain, 1000);
  for (const Launch& shape : {Launch{1, 1},
                              {{2, 1, 3}, {5, 4, 3}},
                              {{1, 5, 1}, {1, 1, 9}, 4},
                              {{3, 2, 1}, {33, 2, 1}, 8196}}) {
    run.expect_runs(shape);
  }
}

void expect_largest_blocks(const LaunchCall& call) {
  const int* most = device_properties().maxThreadsDim;
  const WitnessRun run(call, kPlain, device_properties().maxThreadsPerBlock);
  for (const dim3 block : {dim3(most[0], 1, 1), dim3(1, most[1], 1), dim3(1, 1, most[2])}) {
    run.expect_runs({1, block});
  }
}

// `named` is what the call is given for `stream`.
void expect_keeps_its_place(const LaunchCall& call, hipStream_t stream, hipStream_t named) {
  const Launch shape{2, 3, 0, named};
  const WitnessRun run(call, kPlain, 6);
  run.expect_runs(shape);
  const HeldStream held(stream);
  held.expect_does_not_block(call.function, [&] { return run.try_launch(run.request(shape)); });
  held.linger();
  run.expect_silence("ahead of earlier work");
  run.set_word(kLateWord);
  held.release();
  REQUIRE_HIP(hipStreamSynchronize(stream));
  run.expect_testimony(shape, kLateWord);
}

// The null stream would wait for the other stream.
void expect_null_is_per_thread(const LaunchCall& call) {
  expect_keeps_its_place(call, hipStreamPerThread, nullptr);
  const WitnessRun run(call, kPlain, 1);
  const auto other = separate_stream(hipStreamDefault);
  const HeldStream held(other);
  REQUIRE_HIP(run.try_launch(run.request({1, 1})));
  held.expect_does_not_block("the kernel", [] { return hipStreamSynchronize(hipStreamPerThread); });
  run.expect_testimony({1, 1}, 0);
}

void expect_events_follow_the_kernel(const LaunchCall& call, bool with_start, bool with_stop) {
  const Event start;
  const Event stop;
  const WitnessRun run(call, kPlain, 1);
  const HeldStream held;
  kernels::LaunchRequest request = run.request({1, 1, 0, held});
  if (with_start) request.start = start;
  if (with_stop) request.stop = stop;
  REQUIRE_HIP(run.try_launch(request));
  held.linger();
  EXPECT_HIP_ERROR(hipEventQuery(start), with_start ? hipErrorNotReady : hipSuccess);
  EXPECT_HIP_ERROR(hipEventQuery(stop), with_stop ? hipErrorNotReady : hipSuccess);
  held.expect_blocks("waiting for the kernel", [&] {
    return with_stop ? hipEventSynchronize(stop) : hipStreamSynchronize(held);
  });
  run.expect_testimony({1, 1}, 0);
}

void expect_events_time_the_kernel(const LaunchCall& call) {
  using Clock = std::chrono::steady_clock;
  const Event start;
  const Event stop;
  const WitnessRun run(call, kPlain, 64);
  kernels::LaunchRequest request = run.request({1, 64});
  request.start = start;
  request.stop = stop;
  const auto before = Clock::now();
  REQUIRE_HIP(run.try_launch(request));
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
  const WitnessRun run(call, kPlain, 3 * 65);
  kernels::LaunchRequest request = run.request(shape);
  request.flags = kAnyOrder;
  REQUIRE_HIP(run.try_launch(request));
  stream.synchronize();
  run.expect_testimony(shape, 0);
}

Trait covers_call(const LaunchCall& call) {
  if (call.function != std::string_view("hipLaunchByPtr")) return covers(call.function);
  return covers(call.function, "hipConfigureCall", "hipSetupArgument");
}

CONFORMANCE_TABLE(LaunchCalls) {
  for (const LaunchCall& call : launch_calls()) {
    const std::string suite = test_name_for(call.function);
    const auto add = [&](const char* name, Level level, void (*check)(const LaunchCall&)) {
      add_test(suite, name, {covers_call(call), from_level(level)},
               [&call, check] { check(call); });
    };
    add("CoversGridsOfThreeDimensions", Level::smoke, expect_three_dimensions);
    add("RunsTheLargestBlockInEachDimension", Level::standard, expect_largest_blocks);
    if (call.is(LaunchCall::kNullIsPerThread)) {
      add("TakesNullForThePerThreadStream", Level::standard, expect_null_is_per_thread);
      add("KeepsItsPlaceInAGivenStream", Level::standard, [](const LaunchCall& given) {
        const Stream stream(hipStreamNonBlocking);
        expect_keeps_its_place(given, stream, stream);
      });
    } else {
      add_test_per_stream_kind(
          suite, "KeepsItsPlace", covers_call(call), Trait(),
          [&call](const AnyStream& stream) { expect_keeps_its_place(call, stream, stream); });
    }
    if (!call.is(LaunchCall::kTakesEvents)) continue;
    add("EventsFollowTheKernel", Level::standard,
        [](const LaunchCall& given) { expect_events_follow_the_kernel(given, true, true); });
    add("EitherEventIsOptional", Level::standard, [](const LaunchCall& given) {
      expect_events_follow_the_kernel(given, true, false);
      expect_events_follow_the_kernel(given, false, true);
    });
    add("EventsTimeTheKernel", Level::standard, expect_events_time_the_kernel);
    add("RunsAKernelOfAnyOrder", Level::standard, expect_any_order_launch_runs);
  }
}

CONFORMANCE_TEST(HccModuleLaunchKernel, CoversGridsOfThreeDimensions,
                 covers("hipHccModuleLaunchKernel")) {
  expect_three_dimensions(
      {"hipHccModuleLaunchKernel", LaunchCall::kTakesFunction, kernels::launch_with_hcc_module});
}

CONFORMANCE_TEST(Dim3, IsOneWhereNoSizeIsGiven, covers("dim3")) {
  EXPECT_EQ(describe({dim3(), dim3(7)}), describe({dim3(1, 1, 1), dim3(7, 1, 1)}));
  const dim3 flat(7, 8);
  expect_values<unsigned>("dim3(7, 8)", {flat.x, flat.y, flat.z}, {7, 8, 1});
}

CONFORMANCE_TEST(LaunchKernel, RunsLongGridsInEachDimension, covers("hipLaunchKernel"),
                 from_level(Level::standard)) {
  const unsigned blocks = by_level(257, 4097, 65535);
  const WitnessRun run(plain_launch(), kPlain, blocks);
  for (const dim3 grid : {dim3(blocks, 1, 1), dim3(1, blocks, 1), dim3(1, 1, blocks)}) {
    run.expect_runs({grid, 1});
  }
}

CONFORMANCE_TEST(CallConfiguration, PopGivesWhatWasPushedLast,
                 covers("__hipPushCallConfiguration", "__hipPopCallConfiguration")) {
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
