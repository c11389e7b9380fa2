#include "common/harness.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

void load_file(Module& module, std::string& image) {
  const TemporaryFile file(image);
  REQUIRE_HIP(hipModuleLoad(module.out(), file.path()));
}

void load_data(Module& module, std::string& image) {
  REQUIRE_HIP(hipModuleLoadData(module.out(), image.data()));
}

void load_data_ex(Module& module, std::string& image) {
  REQUIRE_HIP(hipModuleLoadDataEx(module.out(), image.data(), 0, nullptr, nullptr));
}

CONFORMANCE_TABLE(ModuleLoad) {
  using Load = void (*)(Module&, std::string&);
  const std::tuple<const char*, const char*, Load> loaders[] = {
      {"File", "hipModuleLoad", load_file},
      {"Data", "hipModuleLoadData", load_data},
      {"DataEx", "hipModuleLoadDataEx", load_data_ex}};

  for (const auto& [source, call, load] : loaders) {
    for (const bool bundle : {true, false}) {
      add_test("ModuleLoad", fmt::format("Runs{}From{}", bundle ? "Bundle" : "CodeObject", source),
               {covers(call, "hipModuleGetFunction"),
                promises(fmt::format("{} loads a {}, whose kernels then run.", call,
                                     bundle ? "bundle" : "bare code object"),
                         hip_api(call) + cuda_api("cuModuleLoad"))},
               [bundle, load = load] {
                 std::string image = read_file(bundle ? bundle_path(kSamples)
                                                      : code_object_path("samples").string());
                 Module module;
                 load(module, image);
                 expect_samples_run(module);
               });
    }
  }
}

// hip_runtime_api.h: "Options are not used."
CONFORMANCE_TEST(
    ModuleLoad, AcceptsOptions, covers("hipModuleLoadDataEx"),
    promises("hipModuleLoadDataEx loads a working module when it is given a JIT option.",
             hip_api("hipModuleLoadDataEx"))) {
  const std::string image = read_file(bundle_path(kSamples));
  // The optimisation level. HIP's NVIDIA header has no names for the options.
  auto option = static_cast<hipJitOption>(7);
  void* value = reinterpret_cast<void*>(3);
  Module module;
  REQUIRE_HIP(hipModuleLoadDataEx(module.out(), image.data(), 1, &option, &value));
  expect_samples_run(module);
}

CONFORMANCE_TEST(ModuleLoad, RefusesNullArguments,
                 covers("hipModuleLoad", "hipModuleLoadData", "hipModuleLoadDataEx"),
                 promises("The calls that load a module return hipErrorInvalidValue for a null "
                          "output, path or image.",
                          hip_api("hipModuleLoad") + cuda_api("cuModuleLoadData")),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const std::string path = bundle_path(kSamples);
  const std::string image = read_file(path);
  Module module;
  EXPECT_HIP_ERROR(hipModuleLoad(nullptr, path.c_str()), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleLoad(module.out(), nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleLoadData(nullptr, image.data()), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleLoadData(module.out(), nullptr), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleLoadDataEx(nullptr, image.data(), 0, nullptr, nullptr),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleLoadDataEx(module.out(), nullptr, 0, nullptr, nullptr),
                   hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    ModuleUnload, LeavesAnotherCopyWorking, covers("hipModuleUnload"),
    promises("Unloading a module does not affect another that was loaded from the same file.",
             hip_api("hipModuleUnload"))) {
  Module first(kSamples);
  const Module second(kSamples);
  expect_samples_run(first);
  EXPECT_HIP_SUCCESS(hipModuleUnload(first.release()));
  expect_samples_run(second);
}

// A new module often lands where the last one was, so stale code or data would show.
CONFORMANCE_TEST(ModuleUnload, MakesRoomForAFreshCopy, covers("hipModuleUnload", "hipModuleLoad"),
                 promises("A module that is loaded again after hipModuleUnload starts with its "
                          "initial global values.",
                          hip_api("hipModuleUnload") + hip_api("hipModuleLoad"))) {
  const Buffer<int> sums(kernels::kTableSize);
  for (int round = 0; round < by_level(2, 10, 500); ++round) {
    Module module(kSamples);
    launch(module.function("count_launch"), {1, 1});
    launch(module.function("read_globals"), {1, 1}, sums.data());
    EXPECT_EQ(sums.read_one(), kernels::kInitialCounter + 1 + 2) << "round " << round;
    EXPECT_HIP_SUCCESS(hipModuleUnload(module.release()));
  }
}

CONFORMANCE_TEST(ModuleUnload, ReportsSomeErrorForANullModule, covers("hipModuleUnload"),
                 promises("hipModuleUnload of a null module does not return hipSuccess.",
                          hip_api("hipModuleUnload"))) {
  EXPECT_NE(hipModuleUnload(nullptr), hipSuccess);
  static_cast<void>(hipGetLastError());
}

CONFORMANCE_TEST(
    ModuleUnload, RefusesANullModule, covers("hipModuleUnload"),
    promises(
        "hipModuleUnload of null returns hipErrorInvalidResourceHandle or hipErrorInvalidValue.",
        hip_api("hipModuleUnload") + cuda_api("cuModuleUnload"))) {
  EXPECT_HIP_ERROR(hipModuleUnload(nullptr), hipErrorInvalidResourceHandle, hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
