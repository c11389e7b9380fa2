#include "common/device/probe.h"
#include "common/harness.h"
#include "tests/module/metadata.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

constexpr unsigned kCount = 100;

void expect_hip_kernels_run() {
  const Buffer<int> answer(1);
  launch(kernels::probe, {1, 1}, answer.data(), 6);
  expect_all("a kernel of the program", answer.read(), 7);
  expect_samples_run(Module(kSamples));
}

// The foreign kernel copies 100 ints. Ordinary launches come before and after it.
void check_copy(std::string_view source, unsigned threads) {
  // OpenCL and OpenMP are no part of HIP, so a compiler need not have them.
  const auto log = suite_file(code_object_name(source) + ".log");
  if (exists(log)) {
    throw Skip(fmt::format("{} could not be built:{}", source, first_errors_in(read_file(log))));
  }
  const std::string image = read_file(code_object_path(source));
  // OpenMP's kernel has a new name in every build.
  const KernelMetadata kernel = only_kernel_of(image);
  expect_hip_kernels_run();

  const auto values = random_values<int>(kCount);
  const Buffer<int> from(values);
  const Buffer<int> to(kCount);
  Module module;
  REQUIRE_HIP(hipModuleLoadData(module.out(), image.data()));
  // Newer OpenMP kernels take their launch environment first, which may be null.
  std::array<void*, 3> arguments{nullptr, to.data(), from.data()};
  std::array<void*, 3> pointers{&arguments[0], &arguments[1], &arguments[2]};
  REQUIRE_HIP(module_launch(module.function(kernel.name.c_str()), {1, threads},
                            &pointers.at(pointers.size() - kernel.explicit_arguments), nullptr));
  expect_values("the copy", to.read(), values);
  expect_hip_kernels_run();
}

CONFORMANCE_TEST(
    FrontEnd, OpenClKernelRunsAmongHipKernels, covers("hipModuleLoadData", "hipModuleLaunchKernel"),
    promises(
        "A code object built from OpenCL C loads and runs, and HIP's own kernels still do.",
        document(
            "no document; hipModuleLoadData takes code objects, and names no source language"))) {
  require_amd("code objects from OpenCL C");
  check_copy("opencl_copy", kCount);
}

CONFORMANCE_TEST(
    FrontEnd, OpenMpTargetRegionRunsAmongHipKernels,
    covers("hipModuleLoadData", "hipModuleLaunchKernel"),
    promises(
        "A code object built from OpenMP loads and runs, and HIP's own kernels still do.",
        document(
            "no document; hipModuleLoadData takes code objects, and names no source language"))) {
  require_amd("code objects from OpenMP");
  // OpenMP runs a target region on the first thread of the block's last wave.
  check_copy("openmp_copy", 2 * device_properties().warpSize);
}

}  // namespace
}  // namespace hipcts
