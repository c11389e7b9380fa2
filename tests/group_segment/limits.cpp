#include "common/harness.h"
#include "common/platform/errors.h"
#include "tests/group_segment/shared_memory_run.h"

namespace hipcts {
namespace {

using kernels::SharedMemoryLayout;

unsigned limit() { return device_properties().sharedMemPerBlock; }

std::vector<SharedMemoryLayout> unpadded_layouts() {
  return {kernels::no_static_part(), kernels::static_256_ints(), kernels::static_32_kib()};
}

void check_exactly_the_limit(LaunchWay way) {
  for (const SharedMemoryLayout& layout : unpadded_layouts()) {
    const SharedMemoryRun launch(way, layout,
                                 {.dynamic_bytes = limit() - layout.static_bytes, .blocks = 2});
    launch.run();
    launch.expect_contents_kept();
  }
}

struct OversizedLaunch {
  RowName name;
  const char* asks_for;
  const SharedMemoryLayout& (*layout)();
  unsigned (*dynamic_bytes)();
};

const OversizedLaunch kOversizedLaunches[] = {
    {.name = "DynamicPartPastTheLimit",
     .asks_for = "dynamic shared memory one byte",
     .layout = kernels::no_static_part,
     .dynamic_bytes = [] { return limit() + 1; }},
    {.name = "SumOnePastTheLimit",
     .asks_for = "static plus dynamic shared memory one byte",
     .layout = kernels::static_256_ints,
     .dynamic_bytes = [] { return limit() - 1024 + 1; }},
    {.name = "SumFarPastTheLimit",
     .asks_for = "static plus dynamic shared memory far",
     .layout = kernels::static_32_kib,
     .dynamic_bytes = [] { return limit() / 4 * 3; }},
};

// Whether a launch is refused, and with which error, are separate promises.
hipError_t expect_refused(LaunchWay way, const OversizedLaunch& row) {
  const SharedMemoryRun launch(way, row.layout(),
                               {.dynamic_bytes = row.dynamic_bytes(), .blocks = 1});
  const hipError_t result = launch.try_launch();
  if (result == hipSuccess) {
    // The launch takes the queue down, so there is nothing more to see.
    throw Failure(
        fmt::format("a launch with {} static and {} dynamic bytes succeeded; the limit is {}",
                    row.layout().static_bytes, row.dynamic_bytes(), limit()));
  }
  static_cast<void>(hipGetLastError());
  launch.expect_never_ran();
  return result;
}

CONFORMANCE_TABLE(SharedMemoryLimits) {
  const Trait may_abort_the_queue = [](TestTraits& traits) {
    runs_alone("faults_device")(traits);
    from_level(Level::standard)(traits);
  };
  add_for_both_launches(
      "ExactlyTheLimitRuns",
      promises(
          "A block can use all of sharedMemPerBlock, as static and dynamic shared memory together.",
          hip_api("hipDeviceProp_t")),
      check_exactly_the_limit);
  for (const OversizedLaunch& row : kOversizedLaunches) {
    add_for_both_launches(
        row.name + "IsRefused",
        promises(fmt::format("A launch with {} above sharedMemPerBlock is refused.", row.asks_for),
                 hip_api("hipDeviceProp_t") + cuda_guide("Execution Configuration")),
        [&](LaunchWay way) { static_cast<void>(expect_refused(way, row)); }, may_abort_the_queue,
        row.name.where);
  }
  add_for_both_launches(
      "RefusalsGiveADocumentedError",
      promises("A launch with too much shared memory gives InvalidValue, InvalidConfiguration or "
               "LaunchOutOfResources.",
               hip_api("hipLaunchKernel") + cuda_api("cudaErrorInvalidConfiguration") +
                   cuda_api("cuLaunchKernel")),
      [](LaunchWay way) {
        for (const OversizedLaunch& row : kOversizedLaunches) {
          expect_error(expect_refused(way, row), errors::oversized_group_segment(), row.name);
        }
      },
      may_abort_the_queue);
}

CONFORMANCE_TEST(GroupSegment, LimitIsTheSameAsPropertyAndAttribute,
                 covers("hipGetDeviceProperties", "hipDeviceGetAttribute"),
                 promises("sharedMemPerBlock equals its device attribute, and fits in a "
                          "multiprocessor's shared memory.",
                          hip_api("hipDeviceProp_t") + hip_api("hipDeviceAttribute_t"))) {
  hipDeviceProp_t properties{};
  REQUIRE_HIP(hipGetDeviceProperties(&properties, settings().device));
  EXPECT_EQ(device_attribute(hipDeviceAttributeMaxSharedMemoryPerBlock),
            static_cast<int>(properties.sharedMemPerBlock));
  EXPECT_GE(properties.maxSharedMemoryPerMultiProcessor, properties.sharedMemPerBlock);
}

CONFORMANCE_TEST(GroupSegment, FunctionAttributesGiveTheStaticSize, covers("hipFuncGetAttributes"),
                 promises("sharedSizeBytes is the size of the kernel's static shared memory.",
                          cuda_api("cudaFuncAttributes"))) {
  for (const SharedMemoryLayout& layout : unpadded_layouts()) {
    auto attributes = poisoned<hipFuncAttributes>();
    REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(layout.kernel)));
    EXPECT_EQ(attributes.sharedSizeBytes, layout.static_bytes) << layout.name;
  }
}

CONFORMANCE_TEST(
    GroupSegment, FunctionAttributesLeaveTheRestForTheDynamicPart, covers("hipFuncGetAttributes"),
    promises("maxDynamicSharedSizeBytes starts as sharedMemPerBlock less the static shared memory.",
             cuda_api("cudaFuncAttributes") + cuda_api("cudaFuncSetAttribute"))) {
  for (const SharedMemoryLayout& layout : unpadded_layouts()) {
    auto attributes = poisoned<hipFuncAttributes>();
    REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(layout.kernel)));
    EXPECT_EQ(attributes.maxDynamicSharedSizeBytes, static_cast<int>(limit() - layout.static_bytes))
        << layout.name;
  }
}

int function_attribute(const SharedMemoryLayout& layout, hipFunction_attribute attribute) {
  const Module module(kLayoutModule);
  int value = poisoned<int>();
  REQUIRE_HIP(hipFuncGetAttribute(&value, attribute, module.function(layout.name)));
  return value;
}

CONFORMANCE_TEST(
    ModuleGroupSegment, FunctionAttributesGiveTheStaticSize, covers("hipFuncGetAttribute"),
    promises(
        "HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES is the size of the kernel's static shared memory.",
        hip_api("hipFunction_attribute"))) {
  for (const SharedMemoryLayout& layout : unpadded_layouts()) {
    EXPECT_EQ(function_attribute(layout, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
              static_cast<int>(layout.static_bytes))
        << layout.name;
  }
}

CONFORMANCE_TEST(ModuleGroupSegment, FunctionAttributesLeaveTheRestForTheDynamicPart,
                 covers("hipFuncGetAttribute"),
                 promises("A function's maximum of dynamic shared memory starts as "
                          "sharedMemPerBlock less the static size.",
                          hip_api("hipFunction_attribute") + cuda_api("cuFuncSetAttribute"))) {
  for (const SharedMemoryLayout& layout : unpadded_layouts()) {
    EXPECT_EQ(function_attribute(layout, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES),
              static_cast<int>(limit() - layout.static_bytes))
        << layout.name;
  }
}

hipError_t allow_dynamic_bytes(const SharedMemoryLayout& layout, unsigned bytes) {
  return hipFuncSetAttribute(address_of(layout.kernel), hipFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes));
}

CONFORMANCE_TEST(GroupSegment, DynamicSizeAttributeAcceptsTheLimit, covers("hipFuncSetAttribute"),
                 promises("hipFuncSetAttribute allows all the shared memory that the static part "
                          "leaves, and it is usable.",
                          cuda_api("cudaFuncSetAttribute"))) {
  const SharedMemoryLayout& layout = kernels::static_256_ints();
  const unsigned rest = limit() - layout.static_bytes;
  EXPECT_HIP_SUCCESS(allow_dynamic_bytes(layout, rest));
  const SharedMemoryRun launch(LaunchWay::chevrons, layout, {.dynamic_bytes = rest, .blocks = 1});
  launch.run();
  launch.expect_contents_kept();
}

// The process is fresh since an accepted value would stay.
CONFORMANCE_TEST(
    GroupSegment, DynamicSizeAttributeRefusesMoreThanTheDeviceHas, covers("hipFuncSetAttribute"),
    promises(
        "hipFuncSetAttribute refuses static plus dynamic shared memory above a multiprocessor's.",
        cuda_api("cudaFuncSetAttribute")),
    fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const SharedMemoryLayout& layout = kernels::static_256_ints();
  const auto all_of_a_unit = device_properties().maxSharedMemoryPerMultiProcessor;
  EXPECT_HIP_ERROR(allow_dynamic_bytes(layout, all_of_a_unit - layout.static_bytes + 1),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(allow_dynamic_bytes(layout, 1 << 30), hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
