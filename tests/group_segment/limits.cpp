#include "common/harness.h"
#include "common/platform/errors.h"
#include "tests/group_segment/group_run.h"

namespace hipcts {
namespace {

using kernels::GroupLayout;

unsigned limit() { return device_properties().sharedMemPerBlock; }

std::vector<GroupLayout> unpadded_layouts() {
  return {kernels::no_static_part(), kernels::static_256_ints(), kernels::static_32_kib()};
}

void check_exactly_the_limit(LaunchWay way) {
  for (const GroupLayout& layout : unpadded_layouts()) {
    const GroupRun launch(way, layout, {limit() - layout.static_bytes, 2});
    launch.run();
    launch.expect_contents_kept();
  }
}

struct Excess {
  const char* name;
  const GroupLayout& (*layout)();
  unsigned (*dynamic_bytes)();
};

constexpr Excess kExcesses[] = {
    {"DynamicPartPastTheLimit", kernels::no_static_part, [] { return limit() + 1; }},
    {"SumOnePastTheLimit", kernels::static_256_ints, [] { return limit() - 1024 + 1; }},
    {"SumFarPastTheLimit", kernels::static_32_kib, [] { return limit() / 4 * 3; }},
};

// Whether a launch is refused, and with which error, are separate promises.
hipError_t expect_refused(LaunchWay way, const Excess& excess) {
  const GroupRun launch(way, excess.layout(), {excess.dynamic_bytes(), 1});
  const hipError_t result = launch.try_launch();
  if (result == hipSuccess) {
    // The launch takes the queue down, so there is nothing more to see.
    throw Failure(
        fmt::format("a launch with {} static and {} dynamic bytes succeeded; the limit is {}",
                    excess.layout().static_bytes, excess.dynamic_bytes(), limit()));
  }
  static_cast<void>(hipGetLastError());
  launch.expect_never_ran();
  return result;
}

CONFORMANCE_TABLE(GroupSegmentLimits) {
  const Trait may_abort_the_queue = [](TestTraits& traits) {
    runs_alone("faults_device")(traits);
    from_level(Level::standard)(traits);
  };
  add_for_both_launches("ExactlyTheLimitRuns", check_exactly_the_limit);
  for (const Excess& excess : kExcesses) {
    add_for_both_launches(
        std::string(excess.name) + "IsRefused",
        [&](LaunchWay way) { static_cast<void>(expect_refused(way, excess)); },
        may_abort_the_queue);
  }
  add_for_both_launches(
      "RefusalsGiveADocumentedError",
      [](LaunchWay way) {
        for (const Excess& excess : kExcesses) {
          expect_error(expect_refused(way, excess), errors::oversized_group_segment(), excess.name);
        }
      },
      may_abort_the_queue);
}

CONFORMANCE_TEST(GroupSegment, LimitIsTheSameAsPropertyAndAttribute,
                 covers("hipGetDeviceProperties", "hipDeviceGetAttribute")) {
  hipDeviceProp_t properties{};
  REQUIRE_HIP(hipGetDeviceProperties(&properties, settings().device));
  EXPECT_EQ(device_attribute(hipDeviceAttributeMaxSharedMemoryPerBlock),
            static_cast<int>(properties.sharedMemPerBlock));
  EXPECT_GE(properties.maxSharedMemoryPerMultiProcessor, properties.sharedMemPerBlock);
}

CONFORMANCE_TEST(GroupSegment, FunctionAttributesGiveTheStaticSize,
                 covers("hipFuncGetAttributes")) {
  for (const GroupLayout& layout : unpadded_layouts()) {
    auto attributes = poisoned<hipFuncAttributes>();
    REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(layout.kernel)));
    EXPECT_EQ(attributes.sharedSizeBytes, layout.static_bytes) << layout.name;
  }
}

CONFORMANCE_TEST(GroupSegment, FunctionAttributesLeaveTheRestForTheDynamicPart,
                 covers("hipFuncGetAttributes")) {
  for (const GroupLayout& layout : unpadded_layouts()) {
    auto attributes = poisoned<hipFuncAttributes>();
    REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(layout.kernel)));
    EXPECT_EQ(attributes.maxDynamicSharedSizeBytes, static_cast<int>(limit() - layout.static_bytes))
        << layout.name;
  }
}

int function_attribute(const GroupLayout& layout, hipFunction_attribute attribute) {
  const Module module(kLayoutModule);
  int value = poisoned<int>();
  REQUIRE_HIP(hipFuncGetAttribute(&value, attribute, module.function(layout.name)));
  return value;
}

CONFORMANCE_TEST(ModuleGroupSegment, FunctionAttributesGiveTheStaticSize,
                 covers("hipFuncGetAttribute")) {
  for (const GroupLayout& layout : unpadded_layouts()) {
    EXPECT_EQ(function_attribute(layout, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
              static_cast<int>(layout.static_bytes))
        << layout.name;
  }
}

CONFORMANCE_TEST(ModuleGroupSegment, FunctionAttributesLeaveTheRestForTheDynamicPart,
                 covers("hipFuncGetAttribute")) {
  for (const GroupLayout& layout : unpadded_layouts()) {
    EXPECT_EQ(function_attribute(layout, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES),
              static_cast<int>(limit() - layout.static_bytes))
        << layout.name;
  }
}

hipError_t allow_dynamic_bytes(const GroupLayout& layout, unsigned bytes) {
  return hipFuncSetAttribute(address_of(layout.kernel), hipFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes));
}

CONFORMANCE_TEST(GroupSegment, DynamicSizeAttributeAcceptsTheLimit, covers("hipFuncSetAttribute")) {
  const GroupLayout& layout = kernels::static_256_ints();
  const unsigned rest = limit() - layout.static_bytes;
  EXPECT_HIP_SUCCESS(allow_dynamic_bytes(layout, rest));
  const GroupRun launch(LaunchWay::chevrons, layout, {rest, 1});
  launch.run();
  launch.expect_contents_kept();
}

// cudaFuncSetAttribute: the value plus the static size cannot exceed what the device offers, which
// is at most a compute unit's memory. The process is fresh since an accepted value would stay.
CONFORMANCE_TEST(GroupSegment, DynamicSizeAttributeRefusesMoreThanTheDeviceHas,
                 covers("hipFuncSetAttribute"), fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const GroupLayout& layout = kernels::static_256_ints();
  const auto all_of_a_unit = device_properties().maxSharedMemoryPerMultiProcessor;
  EXPECT_HIP_ERROR(allow_dynamic_bytes(layout, all_of_a_unit - layout.static_bytes + 1),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(allow_dynamic_bytes(layout, 1 << 30), hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
