#include "common/harness.h"
#include "kernels/device/scratch.h"
#include "tests/device/platform.h"

namespace hipcts {
namespace {

const Citation kScratchLimits = hip_api("hipLimit_t");

// Taking scratch back changes the device for the rest of the process.
const Trait kChangesScratch = [](TestTraits& traits) {
  covers("hipDeviceSetLimit")(traits);
  fresh_process()(traits);
  from_level(Level::standard)(traits);
};

struct ScratchLimits {
  std::size_t least = poisoned<std::size_t>();
  std::size_t most = poisoned<std::size_t>();
  std::size_t current = poisoned<std::size_t>();
};

ScratchLimits scratch_limits() {
  require_amd("limits on scratch");
  require_runtime_for("hipExtLimitScratchCurrent", 7, 0);
  ScratchLimits limits;
  REQUIRE_HIP(hipDeviceGetLimit(&limits.least, kScratchMinLimit));
  REQUIRE_HIP(hipDeviceGetLimit(&limits.most, kScratchMaxLimit));
  REQUIRE_HIP(hipDeviceGetLimit(&limits.current, kScratchCurrentLimit));
  return limits;
}

// ROCr changes the limit only where the firmware can give scratch back, and nothing says where that
// is but a refusal of the limit that the device already has.
ScratchLimits changeable_scratch_limits() {
  select_test_device();
  const ScratchLimits limits = scratch_limits();
  const hipError_t result = hipDeviceSetLimit(kScratchCurrentLimit, limits.current);
  expect_error(result, {hipSuccess, hipErrorInvalidValue}, "hipDeviceSetLimit");
  require_capability(result == hipSuccess, "firmware that can give scratch back");
  return limits;
}

constexpr unsigned kScratchThreads = 2 * 70;

void expect_scratch_sums(std::string_view when, const Buffer<unsigned>& sums) {
  constexpr unsigned kWords = kernels::kScratchWords;
  expect_each(when, sums.read(),
              [](unsigned thread) { return thread * kWords + kWords * (kWords - 1) / 2; });
}

CONFORMANCE_TEST(ScratchLimit, LiesBetweenItsBounds, covers("hipDeviceGetLimit"),
                 promises("hipExtLimitScratchCurrent is from hipExtLimitScratchMin to "
                          "hipExtLimitScratchMax.",
                          kScratchLimits)) {
  const ScratchLimits limits = scratch_limits();
  EXPECT_LE(limits.least, limits.current);
  EXPECT_LE(limits.current, limits.most);
  EXPECT_LT(limits.least, limits.most);
  EXPECT_NE(limits.most, poisoned<std::size_t>());
}

CONFORMANCE_TEST(ScratchLimit, KeepsWhatWasSet, kChangesScratch,
                 promises("hipExtLimitScratchCurrent takes any value between its bounds, which "
                          "stay as they are.",
                          kScratchLimits)) {
  const ScratchLimits before = changeable_scratch_limits();
  for (const std::size_t limit :
       {before.most, before.least, std::midpoint(before.least, before.most), before.current}) {
    REQUIRE_HIP(hipDeviceSetLimit(kScratchCurrentLimit, limit));
    const ScratchLimits after = scratch_limits();
    expect_values<std::size_t>("least, most and current", {after.least, after.most, after.current},
                               {before.least, before.most, limit});
  }
}

// A queue keeps its scratch below the limit, and gives it back after each kernel above it.
CONFORMANCE_TEST(ScratchLimit, LeavesKernelsWorking, kChangesScratch,
                 promises("Kernels that use scratch run when hipExtLimitScratchCurrent is lowered "
                          "below their need, and raised again.",
                          kScratchLimits +
                              document("ROCr, hsa_amd_agent_set_async_scratch_limit"))) {
  const ScratchLimits limits = changeable_scratch_limits();
  for (const std::size_t limit : {limits.most, limits.least, limits.current, limits.least}) {
    const Buffer<unsigned> before(kScratchThreads);
    const Buffer<unsigned> after(kScratchThreads);
    launch(kernels::sum_in_scratch, {2, kScratchThreads / 2}, before.data());
    REQUIRE_HIP(hipDeviceSetLimit(kScratchCurrentLimit, limit));
    launch(kernels::sum_in_scratch, {2, kScratchThreads / 2}, after.data());
    expect_scratch_sums(fmt::format("launched before a limit of {}", limit), before);
    expect_scratch_sums(fmt::format("launched after a limit of {}", limit), after);
  }
}

CONFORMANCE_TEST(ScratchLimit, RefusesMoreThanItsBound, kChangesScratch,
                 promises("hipDeviceSetLimit refuses a limit above hipExtLimitScratchMax, and "
                          "keeps the old one.",
                          kScratchLimits + hip_api("hipDeviceSetLimit"))) {
  select_test_device();
  const ScratchLimits before = scratch_limits();
  EXPECT_HIP_ERROR(hipDeviceSetLimit(kScratchCurrentLimit, before.most + 1), hipErrorInvalidValue);
  expect_number("the limit", scratch_limits().current, before.current);
}

CONFORMANCE_TEST(ScratchLimit, RefusesToChangeItsBounds, covers("hipDeviceSetLimit"),
                 promises("hipExtLimitScratchMin and hipExtLimitScratchMax are read only.",
                          kScratchLimits + hip_api("hipDeviceSetLimit")),
                 from_level(Level::standard)) {
  const ScratchLimits before = scratch_limits();
  for (const hipLimit_t bound : {kScratchMinLimit, kScratchMaxLimit}) {
    EXPECT_HIP_ERROR(hipDeviceSetLimit(bound, std::midpoint(before.least, before.most)),
                     hipErrorUnsupportedLimit, hipErrorInvalidValue);
  }
  const ScratchLimits after = scratch_limits();
  expect_values<std::size_t>("the bounds", {after.least, after.most}, {before.least, before.most});
}

}  // namespace
}  // namespace hipcts
