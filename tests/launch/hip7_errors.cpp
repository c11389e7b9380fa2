#include <optional>

#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "common/hip/any_stream.h"
#include "common/platform/hip7.h"
#include "tests/launch/shape_recorder.h"

// Launches for which HIP 7's list of changes names one error, where other documents allow several.
namespace hipcts {
namespace {

using kernels::LaunchParameters;

struct NamedErrors {
  LaunchCall call;
  hipError_t for_a_destroyed_stream = hipErrorContextIsDestroyed;
  std::optional<hipError_t> for_too_much_shared_memory = hipErrorInvalidValue;
};

const std::vector<NamedErrors>& named_errors() {
  static const std::vector<NamedErrors> rows{
      {.call = launch_call_named("hipLaunchKernel")},
      {.call = launch_call_named("hipLaunchKernelExC")},
      {.call = launch_call_named("hipExtLaunchKernel")},
      {.call = launch_call_named("hipDrvLaunchKernelEx")},
      {.call = launch_call_named("hipExtModuleLaunchKernel")},
      {.call = {.name = "hipModuleLaunchKernel",
                .takes_module_function = true,
                .launch =
                    [](const LaunchParameters& p) {
                      return module_launch(p.function, {p.grid, p.block, p.shared_bytes, p.stream},
                                           p.arguments, nullptr);
                    }}},
      {.call = launch_call_named("hipModuleLaunchCooperativeKernel"),
       .for_too_much_shared_memory = hipErrorCooperativeLaunchTooLarge},
      {.call = launch_call_named("hipLaunchCooperativeKernel"),
       .for_a_destroyed_stream = hipErrorInvalidHandle,
       .for_too_much_shared_memory = std::nullopt}};
  return rows;
}

void expect_launch_error(const LaunchCall& call, const std::function<Launch()>& make_shape,
                         hipError_t want) {
  require_hip_7();
  const ShapeRecorder recorder(call, kPlainKernel, 1);
  recorder.expect_runs({1, 1});
  expect_error(recorder.try_launch(recorder.parameters(make_shape())), {want}, call.name);
  synchronize();
  recorder.expect_not_run("though it was refused");
}

Launch in_a_destroyed_stream() { return {1, 1, 0, Stream().get()}; }

Launch with_too_much_shared_memory() {
  return {1, 1, device_properties().maxSharedMemoryPerMultiProcessor + sizeof(unsigned)};
}

CONFORMANCE_TABLE(Hip7LaunchErrors) {
  for (const NamedErrors& row : named_errors()) {
    const std::string& function = row.call.name;
    const auto promise = [&](const char* flaw) {
      return promises(fmt::format("From HIP 7, {} refuses {} with the error that the list of "
                                  "changes names.",
                                  function, flaw),
                      hip_7_changes());
    };
    add_test(test_name_for(function), "RefusesADestroyedStream",
             {covers(function), promise("a destroyed stream"), from_level(Level::standard)},
             [&row] {
               expect_launch_error(row.call, in_a_destroyed_stream, row.for_a_destroyed_stream);
             });
    // For the others CUDA has hipErrorInvalidConfiguration, which RefusesEmptyShapes allows.
    if (row.call.takes_module_function) {
      add_test(test_name_for(function), "RefusesAnEmptyGridAsAnInvalidValue",
               {covers(function), promise("an empty grid"), from_level(Level::standard)}, [&row] {
                 for (const dim3 grid : {dim3(0, 1, 1), dim3(1, 0, 1), dim3(1, 1, 0)}) {
                   expect_launch_error(
                       row.call, [&] { return Launch{grid, 1}; }, hipErrorInvalidValue);
                 }
               });
    }
    if (!row.for_too_much_shared_memory) continue;
    add_test(test_name_for(function), "RefusesTooMuchSharedMemory",
             {covers(function), promise("more shared memory than a multiprocessor has"),
              runs_alone("faults_device"), from_level(Level::standard)},
             [&row] {
               select_test_device();
               expect_launch_error(row.call, with_too_much_shared_memory,
                                   *row.for_too_much_shared_memory);
             });
  }
}

// hipLaunchCooperativeKernelMultiDevice, with a list of one.
const LaunchCall kMultiDeviceLaunch{.name = "hipLaunchCooperativeKernelMultiDevice",
                                    .launch = [](const LaunchParameters& p) {
                                      hipLaunchParams part{reinterpret_cast<void*>(p.kernel),
                                                           p.grid,
                                                           p.block,
                                                           p.arguments,
                                                           p.shared_bytes,
                                                           p.stream};
                                      return hipLaunchCooperativeKernelMultiDevice(&part, 1, 0);
                                    }};

// `check` gets a sound stream and a way to launch, and nothing that it launches may run.
void check_multi_device_launch(
    const std::function<void(hipStream_t, const std::function<hipError_t(const Launch&)>&)>&
        check) {
  require_hip_7();
  require_capability(device_properties().cooperativeMultiDeviceLaunch != 0,
                     "cooperative launches on several devices");
  const Stream stream;
  const ShapeRecorder recorder(kMultiDeviceLaunch, kPlainKernel, 4096);
  recorder.expect_runs({1, 1, 0, stream});
  check(stream,
        [&](const Launch& shape) { return recorder.try_launch(recorder.parameters(shape)); });
  synchronize();
  recorder.expect_not_run("though it was refused");
}

const Trait kMultiDevice = [](TestTraits& traits) {
  covers("hipLaunchCooperativeKernelMultiDevice")(traits);
  from_level(Level::standard)(traits);
};

CONFORMANCE_TEST(LaunchCooperativeKernelMultiDevice, RefusesTheNullStream, kMultiDevice,
                 promises("From HIP 7, the null stream and hipStreamLegacy give "
                          "hipErrorInvalidResourceHandle.",
                          hip_7_changes())) {
  check_multi_device_launch([](hipStream_t, const auto& launch) {
    EXPECT_HIP_ERROR(launch({1, 1, 0, nullptr}), hipErrorInvalidHandle);
    EXPECT_HIP_ERROR(launch({1, 1, 0, legacy_stream()}), hipErrorInvalidHandle);
  });
}

CONFORMANCE_TEST(LaunchCooperativeKernelMultiDevice, RefusesOversizedBlocks, kMultiDevice,
                 promises("From HIP 7, a block above maxThreadsPerBlock gives "
                          "hipErrorInvalidConfiguration.",
                          hip_7_changes())) {
  check_multi_device_launch([](hipStream_t stream, const auto& launch) {
    const dim3 block(device_properties().maxThreadsPerBlock / 2, 3, 1);
    EXPECT_HIP_ERROR(launch({1, block, 0, stream}), hipErrorInvalidConfiguration);
  });
}

// The first refusal invalidates the capture.
CONFORMANCE_TEST(LaunchCooperativeKernelMultiDevice, RefusesACapturingStream, kMultiDevice,
                 promises("From HIP 7, an active capture gives hipErrorStreamCaptureUnsupported, "
                          "and an invalidated one hipErrorStreamCaptureInvalidated.",
                          hip_7_changes() + cuda_guide("Invalidation"))) {
  check_multi_device_launch([](hipStream_t, const auto& launch) {
    // Not a Stream, which asks for a status that an invalidated capture may have spoilt.
    Owned<hipStream_t, hipStreamDestroy> stream;
    REQUIRE_HIP(hipStreamCreate(stream.out()));
    REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    EXPECT_HIP_ERROR(launch({1, 1, 0, stream}), hipErrorStreamCaptureUnsupported);
    EXPECT_HIP_ERROR(launch({1, 1, 0, stream}), hipErrorStreamCaptureInvalidated);
    EXPECT_HIP_ERROR(hipStreamEndCapture(stream, unread_output<hipGraph_t>()),
                     hipErrorStreamCaptureInvalidated);
  });
}

}  // namespace
}  // namespace hipcts
