#include "common/device/named_kernel.h"
#include "common/harness.h"
#include "kernels/kernel_language/data.h"

namespace hipcts {
namespace {

const Citation kGlobalFunctions = hip_manual("HIP C++ language extensions, __global__");
const Citation kLaunchBounds = hip_manual("HIP C++ language extensions, __launch_bounds__");

using kernels::kLaunchBound;

void require_launched() { REQUIRE_HIP(hipGetLastError()); }

CONFORMANCE_TEST(KernelArguments, AreConvertedToTheParametersTypes, covers("__global__"),
                 promises("A launch with <<< >>> converts each argument as a function call does.",
                          kGlobalFunctions + document("C++ standard, [expr.call]"))) {
  const Buffer<double> received(8);
  kernels::launch_with_scalars({256, -100, 16777217, -30000, 16777217, -5, 0x1FE, 77},
                               received.data());
  require_launched();
  expect_values("scalars", received.read(), {1, -100, 16777217, -30000, 16777216, -5, 0xFE, 77});
}

CONFORMANCE_TEST(
    KernelArguments, KeepTheirPaddingAndAlignment, covers("__global__"),
    promises(
        "An empty struct and a padded, over-aligned one reach the kernel, as do their neighbours.",
        kGlobalFunctions)) {
  const Buffer<double> received(5);
  kernels::launch_with_structs(11, {22, 0.1, -4444}, 55, received.data());
  require_launched();
  expect_values("members", received.read(), {11, 22, 0.1, -4444, 55});
}

CONFORMANCE_TEST(
    KernelArguments, MayTakeFourKibibytesAndAreEachThreadsOwn, covers("__global__"),
    promises(
        "4 KiB of arguments reach the kernel, and a thread that changes them changes its own copy.",
        cuda_guide("Function Parameters") + document("C++ standard, [expr.call]"))) {
  kernels::LargeArgument argument{};
  Random().fill(&argument, sizeof argument);
  const Buffer<unsigned> sums(std::size(argument.words));
  kernels::launch_with_large_argument(argument, sums.data());
  require_launched();
  expect_each("sums", sums.read(),
              [&](std::size_t i) { return argument.words[0] + i + argument.words[i]; });
}

CONFORMANCE_TABLE(CallableArguments) {
  struct Callable {
    RowName name;
    decltype(&kernels::launch_with_lambda) start;
    const char* promise;
  };
  const std::vector<Callable> callables{
      {"CarryALambdasCaptures", kernels::launch_with_lambda,
       "A __device__ lambda passed to a kernel has the values that it captured on the host."},
      {"CarryAFunctorsMembers", kernels::launch_with_functor,
       "A function object passed to a kernel has the members that it had on the host."},
  };
  for (const Callable& row : callables) {
    add_test("KernelArguments", row.name,
             {covers("__global__"), from_row(row.name),
              promises(row.promise, kGlobalFunctions + hip_manual("Kernel language C++ support"))},
             [start = row.start] {
               const auto line = random_values<unsigned>(2);
               const Buffer<unsigned> results(100);
               start(results.size(), line[0], line[1], results.data());
               require_launched();
               expect_each("results", results.read(),
                           [&](std::size_t i) { return line[0] * i + line[1]; });
             });
  }
}

CONFORMANCE_TEST(
    KernelTemplate, HasAKernelForEachInstance, covers("__global__", "HIP_KERNEL_NAME"),
    promises("Each instantiation of a __global__ template runs with its own template arguments.",
             kGlobalFunctions)) {
  const Buffer<int> whole(64);
  const Buffer<double> real(64);
  kernels::launch_template_instances(whole.data(), real.data());
  require_launched();
  expect_each("first instance", whole.read(), [](std::size_t i) { return 7 * i; });
  expect_each("second instance", real.read(), [](std::size_t i) { return 0.5 * i; });
}

constexpr std::array kBoundedKernels{kernels::count_within_bound,
                                     kernels::count_within_bound_and_hint};

CONFORMANCE_TEST(
    LaunchBounds, AllowAnyBlockUpToTheBound, covers("__launch_bounds__"),
    promises("A kernel with __launch_bounds__ runs in blocks of any shape up to that many threads.",
             kLaunchBounds)) {
  for (const auto kernel : kBoundedKernels) {
    for (const dim3 block : {dim3(1), dim3(kLaunchBound), dim3(2, kLaunchBound / 2)}) {
      const Buffer<unsigned> results(std::size_t{block.x} * block.y);
      launch(kernel, {1, block}, results.data());
      expect_each("ranks", results.read(), [](std::size_t i) { return i; });
    }
  }
}

// HIP's documentation names a launch failure, and CUDA's each of the others.
CONFORMANCE_TEST(LaunchBounds, RefuseALargerBlock, covers("__launch_bounds__"),
                 promises("A launch with more threads in a block than __launch_bounds__ allows "
                          "fails, and runs nothing.",
                          kLaunchBounds)) {
  const Buffer<unsigned> results(2 * kLaunchBound);
  for (const auto kernel : kBoundedKernels) {
    for (const dim3 block : {dim3(kLaunchBound + 1), dim3(kLaunchBound, 2)}) {
      EXPECT_HIP_ERROR(try_launch(kernel, {1, block}, results.data()), hipErrorLaunchFailure,
                       hipErrorInvalidValue, hipErrorInvalidConfiguration,
                       hipErrorLaunchOutOfResources);
    }
  }
  expect_all("results of refused launches", results.read(), poisoned<unsigned>());
}

CONFORMANCE_TEST(
    LaunchBounds, AreTheKernelsLargestBlock, covers("__launch_bounds__", "hipFuncGetAttributes"),
    promises("hipFuncGetAttributes gives the bound of __launch_bounds__ as maxThreadsPerBlock.",
             kLaunchBounds + cuda_api("cudaFuncAttributes"))) {
  for (const auto kernel : kBoundedKernels) {
    auto attributes = poisoned<hipFuncAttributes>();
    REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(kernel)));
    expect_all("maxThreadsPerBlock", std::vector{attributes.maxThreadsPerBlock}, kLaunchBound);
  }
}

}  // namespace
}  // namespace hipcts
