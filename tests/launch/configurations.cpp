#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "tests/launch/configured_launch.h"
#include "tests/launch/shape_recorder.h"

// What the calls that take a configuration do beyond any other launch call.
namespace hipcts {
namespace {

Launch small_shape(hipStream_t stream = nullptr) { return {{2, 1, 2}, {3, 2, 1}, 64, stream}; }
constexpr std::size_t kSmallShapeThreads = 24;

void expect_runs_with(const ConfiguredLaunch& call, const LaunchAttributes& attributes) {
  expect_runs(call.with(attributes), kPlainKernel, small_shape());
}

// Were the launch cooperative, this grid would be refused.
void expect_zero_is_not_cooperative(const ConfiguredLaunch& call) {
  const hipDeviceProp_t& device = device_properties();
  const int threads = device.maxThreadsPerBlock;
  const int blocks = device.multiProcessorCount * (device.maxThreadsPerMultiProcessor / threads);
  expect_runs(call.with({launch_attribute(kCooperativeId, attribute_value(0))}), kPlainKernel,
              {dim3(blocks + 1), dim3(threads)});
}

void expect_takes_several_attributes(const ConfiguredLaunch& call) {
  require_cooperative_launch();
  const LaunchAttribute cooperative = launch_attribute(kCooperativeId, attribute_value(1));
  const LaunchAttribute priority = launch_attribute(kPriorityId, attribute_value(0));
  expect_runs_with(call, {priority, cooperative});
  expect_runs_with(call, {cooperative, priority});
}

void expect_captured(const ConfiguredLaunch& configured) {
  const Stream stream;
  const Launch shape = small_shape(stream);
  const ShapeRecorder recorder(launch_call_named(configured.name), kPlainKernel,
                               kSmallShapeThreads);
  recorder.expect_runs(shape);
  Owned<hipGraph_t, hipGraphDestroy> graph;
  REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
  expect_success(recorder.try_launch(recorder.parameters(shape)), configured.name);
  REQUIRE_HIP(hipStreamEndCapture(stream, graph.out()));
  stream.synchronize();
  recorder.expect_not_run("during the capture");
  std::size_t nodes = 0;
  REQUIRE_HIP(hipGraphGetNodes(graph, nullptr, &nodes));
  if (!expect_number("nodes captured", nodes, 1)) return;
  Owned<hipGraphExec_t, hipGraphExecDestroy> exec;
  REQUIRE_HIP(hipGraphInstantiate(exec.out(), graph, nullptr, nullptr, 0));
  recorder.set_word(5);
  REQUIRE_HIP(hipGraphLaunch(exec, stream));
  stream.synchronize();
  recorder.expect_recorded(shape, 5);
}

void expect_unknown_attribute_is_refused(const ConfiguredLaunch& configured) {
  const LaunchCall call =
      configured.with({launch_attribute(kUnknownAttributeId, attribute_value(1))});
  const ShapeRecorder recorder(call, kPlainKernel, 1);
  expect_error(recorder.try_launch(recorder.parameters({1, 1})),
               {hipErrorInvalidValue, hipErrorInvalidConfiguration}, call.name);
  synchronize();
  recorder.expect_not_run("though it was refused");
}

CONFORMANCE_TABLE(LaunchConfigurations) {
  for (const ConfiguredLaunch& call : kConfiguredLaunches) {
    const auto add = [&](const RowName& name, const std::string& promise, const Citation& source,
                         const std::function<void(const ConfiguredLaunch&)>& check) {
      add_test(test_name_for(call.name), name,
               {covers(call.name), from_row(name), from_level(Level::standard),
                promises(fmt::format("{} {}", call.name, promise), hip_api(call.name) + source)},
               [&call, check] { check(call); });
    };
    const Citation attributes = hip_api("hipLaunchAttributeID");
    for (const AttributeRow& row : {access_policy_window_row(), priority_row(),
                                    mem_sync_domain_map_row(), mem_sync_domain_row()}) {
      add("RunsWithAttribute" + row.short_name(),
          fmt::format("runs its kernel with each value of {}.", row.name), attributes,
          [row](const ConfiguredLaunch& configured) {
            for (const AttributeValue& value : row.values()) {
              expect_runs_with(configured, {launch_attribute(row.id, value)});
            }
          });
    }
    add("RunsWithAttributeCooperativeOff",
        "makes an ordinary launch if hipLaunchAttributeCooperative is 0.",
        attributes + cuda_api("cudaLaunchAttributeValue"), expect_zero_is_not_cooperative);
    add("TakesSeveralAttributes", "runs its kernel with two attributes, in either order.",
        attributes, expect_takes_several_attributes);
    add("IsCaptured", "in a capturing stream adds a node, which runs with the graph.",
        cuda_guide("Creating a Graph Using Stream Capture"), expect_captured);
    add("RefusesAnUnknownAttribute", "refuses an attribute that does not exist, and runs nothing.",
        attributes, expect_unknown_attribute_is_refused);
  }
}

void expect_runs_through(
    const char* name, const std::function<hipError_t(const kernels::LaunchParameters&)>& launch) {
  LaunchCall call = launch_call_named(name);
  call.launch = launch;
  expect_runs(call, kPlainKernel, small_shape());
}

CONFORMANCE_TEST(LaunchKernelEx, ConvertsArgumentsToTheParameters, covers("hipLaunchKernelEx"),
                 promises("hipLaunchKernelEx converts each argument to its parameter's type, as a "
                          "call would.",
                          hip_api("hipLaunchKernelEx") + cuda_api("cudaLaunchKernelEx"))) {
  // The pointer is not at its start, so its bytes would not do.
  struct WordAddress {
    void* other;
    unsigned* word;
    operator unsigned*() const { return word; }
  };
  expect_runs_through("hipLaunchKernelEx", [](const kernels::LaunchParameters& p) {
    LaunchAttributes none;
    const LaunchConfig config = launch_config(p, none);
    return hipLaunchKernelEx(&config, p.kernel, p.out, WordAddress{p.out, p.word},
                             static_cast<std::uint8_t>(p.shared_words));
  });
}

CONFORMANCE_TEST(LaunchKernelExC, ReadsOnlyNumAttrsAttributes, covers("hipLaunchKernelExC"),
                 promises("hipLaunchKernelExC does not look at attrs if numAttrs is 0.",
                          hip_api("hipLaunchConfig_t") + cuda_api("cudaLaunchKernelExC")),
                 from_level(Level::standard)) {
  expect_runs_through("hipLaunchKernelExC", [](const kernels::LaunchParameters& p) {
    LaunchAttributes unread{launch_attribute(kUnknownAttributeId, attribute_value(1))};
    LaunchConfig config = launch_config(p, unread);
    config.numAttrs = 0;
    return hipLaunchKernelExC(&config, address_of(p.kernel), p.arguments);
  });
}

CONFORMANCE_TEST(DrvLaunchKernelEx, TakesArgumentsInABuffer, covers("hipDrvLaunchKernelEx"),
                 promises("hipDrvLaunchKernelEx passes the kernel the buffer that `extra` names.",
                          hip_api("hipDrvLaunchKernelEx") + hip_api("hipModuleLaunchKernel")),
                 from_level(Level::standard)) {
  expect_runs_through("hipDrvLaunchKernelEx", [](const kernels::LaunchParameters& p) {
    struct Packed {
      kernels::ShapeRecord* out;
      unsigned* word;
      unsigned shared_words;
    } packed{p.out, p.word, p.shared_words};
    std::size_t size = offsetof(Packed, shared_words) + sizeof packed.shared_words;
    void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &packed, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     HIP_LAUNCH_PARAM_END};
    LaunchAttributes none;
    const DriverLaunchConfig config = driver_launch_config(p, none);
    return hipDrvLaunchKernelEx(&config, p.function, nullptr, extra);
  });
}

CONFORMANCE_TEST(LaunchKernelExC, RefusesANullConfiguration, covers("hipLaunchKernelExC"),
                 promises("hipLaunchKernelExC returns a documented error for a null configuration.",
                          hip_api("hipLaunchKernelExC") + cuda_api("cudaLaunchKernelExC")),
                 from_level(Level::standard)) {
  EXPECT_HIP_ERROR(
      hipLaunchKernelExC(nullptr, address_of(kPlainKernel.pointer), unread_output<void*>()),
      hipErrorInvalidValue, hipErrorInvalidConfiguration);
}

CONFORMANCE_TEST(
    DrvLaunchKernelEx, RefusesANullConfiguration, covers("hipDrvLaunchKernelEx"),
    promises("hipDrvLaunchKernelEx returns hipErrorInvalidValue for a null configuration.",
             hip_api("hipDrvLaunchKernelEx") + cuda_api("cuLaunchKernelEx")),
    from_level(Level::standard)) {
  const Module module(kRecordShapeModule);
  EXPECT_HIP_ERROR(hipDrvLaunchKernelEx(nullptr, module.function(kPlainKernel.name),
                                        unread_output<void*>(), nullptr),
                   hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
