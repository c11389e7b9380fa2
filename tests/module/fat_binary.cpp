#include "common/check/bad_calls.h"
#include "tests/module/platform.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(ModuleLoadFatBinary, RunsTheCodeForThisDevice, covers("hipModuleLoadFatBinary"),
                 promises("hipModuleLoadFatBinary loads a bundle, whose kernels then run.",
                          hip_api("hipModuleLoadFatBinary") + cuda_api("cuModuleLoadFatBinary"))) {
  const std::string image = read_file(bundle_path(kSamples));
  Module module;
  REQUIRE_HIP(hipModuleLoadFatBinary(module.out(), image.data()));
  expect_samples_run(module);
}

CONFORMANCE_TEST(ModuleLoadFatBinary, GivesEachModuleItsOwnVariables,
                 covers("hipModuleLoadFatBinary"),
                 promises("Two modules from one fat binary each start with its initial values.",
                          hip_api("hipModuleLoadFatBinary") + hip_api("hipModuleGetGlobal")),
                 from_level(Level::standard)) {
  const std::string image = read_file(bundle_path(kSamples));
  std::array<Module, 2> modules;
  for (Module& module : modules) REQUIRE_HIP(hipModuleLoadFatBinary(module.out(), image.data()));
  launch(modules[0].function("count_launch"), {1, 1});
  synchronize();
  std::vector<int> counters(modules.size());
  for (std::size_t i = 0; i < modules.size(); ++i) {
    hipDeviceptr_t address{};
    REQUIRE_HIP(hipModuleGetGlobal(&address, unread_output<std::size_t>(), modules[i], "counter"));
    REQUIRE_HIP(hipMemcpyDtoH(&counters[i], address, sizeof(int)));
  }
  expect_values("counters", counters, {kernels::kInitialCounter + 1, kernels::kInitialCounter});
}

CONFORMANCE_TABLE(BadFatBinary) {
  const auto load = [](const std::string& image) {
    return hipModuleLoadFatBinary(unread_output<hipModule_t>(), image.c_str());
  };
  add_bad_calls(
      "BadFatBinary",
      {{"hipModuleLoadFatBinary", "NullOutput", Errors{hipErrorInvalidValue},
        [] { return hipModuleLoadFatBinary(nullptr, read_file(bundle_path(kSamples)).data()); }},
       {"hipModuleLoadFatBinary", "NullImage", Errors{hipErrorInvalidValue},
        [] { return hipModuleLoadFatBinary(unread_output<hipModule_t>(), nullptr); }},
       {"hipModuleLoadFatBinary", "Text", errors::unusable_image(),
        [=] { return load(std::string(1000, 'x')); }},
       {"hipModuleLoadFatBinary", "AForeignBundle", errors::unusable_image(),
        [=] { return load(read_file(bundle_path("module/samples.foreign"))); }}});
}

}  // namespace
}  // namespace hipcts
