#include "common/check/bad_calls.h"
#include "tests/module/platform.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

unsigned function_count(const Module& module) {
  auto count = poisoned<unsigned>();
  REQUIRE_HIP(hipModuleGetFunctionCount(&count, module.get()));
  return count;
}

CONFORMANCE_TEST(ModuleGetFunctionCount, CountsEveryKernel, covers("hipModuleGetFunctionCount"),
                 promises("hipModuleGetFunctionCount gives the number of a module's kernels, "
                          "whichever have been looked up.",
                          hip_api("hipModuleGetFunctionCount"))) {
  const Module module(kSamples);
  expect_number("the count", function_count(module), kSampleKernels.size());
  module.function("add");
  expect_number("the count after a look-up", function_count(module), kSampleKernels.size());
}

CONFORMANCE_TEST(ModuleGetFunctionCount, IsZeroForVariablesAlone,
                 covers("hipModuleGetFunctionCount"),
                 promises("hipModuleGetFunctionCount gives 0 for a module without kernels.",
                          hip_api("hipModuleGetFunctionCount")),
                 from_level(Level::standard)) {
  const Module with_kernels(kSamples);
  expect_number("the count", function_count(Module("module/no_kernels")), 0);
}

CONFORMANCE_TEST(
    ModuleGetFunctionCount, RefusesANullOutput, covers("hipModuleGetFunctionCount"),
    promises("hipModuleGetFunctionCount returns hipErrorInvalidValue for a null count.",
             hip_api("hipModuleGetFunctionCount")),
    from_level(Level::standard)) {
  const Module module(kSamples);
  EXPECT_HIP_ERROR(hipModuleGetFunctionCount(nullptr, module.get()), hipErrorInvalidValue);
}

CONFORMANCE_TEST(ModuleGetFunctionCount, RefusesANullModule, covers("hipModuleGetFunctionCount"),
                 promises("hipModuleGetFunctionCount returns a documented error for a null module.",
                          hip_api("hipModuleGetFunctionCount") +
                              cuda_api("cuModuleGetFunctionCount")),
                 from_level(Level::standard)) {
  EXPECT_HIP_ERROR(hipModuleGetFunctionCount(unread_output<unsigned>(), nullptr),
                   hipErrorInvalidValue, hipErrorNotFound, hipErrorInvalidHandle);
}

}  // namespace
}  // namespace hipcts
