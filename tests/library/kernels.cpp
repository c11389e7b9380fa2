#include "common/hip/devices.h"
#include "tests/library/library.h"

namespace hipcts {
namespace {

std::string name_of_kernel(hipKernel_t kernel) {
  const char* name = nullptr;
  REQUIRE_HIP(hipKernelGetName(&name, kernel));
  if (name == nullptr) throw Failure("hipKernelGetName succeeded and gave no name");
  return name;
}

// The handles that the call writes when it is given room for `most`.
std::vector<hipKernel_t> enumerate(const Library& library, unsigned most) {
  std::vector<hipKernel_t> kernels(most + kSampleKernels.size(), poisoned<hipKernel_t>());
  REQUIRE_HIP(hipLibraryEnumerateKernels(kernels.data(), most, library.get()));
  while (!kernels.empty() && kernels.back() == poisoned<hipKernel_t>()) kernels.pop_back();
  return kernels;
}

CONFORMANCE_TEST(LibraryGetKernel, FindsAMangledName, covers("hipLibraryGetKernel"),
                 promises("hipLibraryGetKernel finds a C++ kernel by its mangled name.",
                          hip_api("hipLibraryGetKernel"))) {
  const Library library(kSamples);
  const Buffer<int> output(1);
  launch(library.function("_Z8store_42Pi"), {1, 1}, output.data());
  expect_number("what the kernel stored", output.read_one(), 42);
}

CONFORMANCE_TEST(LibraryGetKernel, GivesAKernelForHipLaunchKernel, covers("hipLibraryGetKernel"),
                 promises("hipLaunchKernel takes a library's kernel in place of a function.",
                          hip_api("hipLibraryGetKernel") + cuda_api("cudaLaunchKernel")),
                 from_level(Level::standard)) {
  const Library library(kSamples);
  REQUIRE_HIP(hipLaunchKernel(library.kernel("count_launch"), 3, 5, nullptr, 0, nullptr));
  expect_number("threads counted", launches_counted(library), 3 * 5);
}

CONFORMANCE_TEST(LibraryGetKernel, GivesAKernelThatCanBeCaptured, covers("hipLibraryGetKernel"),
                 promises("A captured launch of a library's kernel runs with each launch of the "
                          "graph, and not before.",
                          cuda_api("cuLaunchKernel") +
                              cuda_guide("Creating a Graph Using Stream Capture")),
                 from_level(Level::standard)) {
  const Library library(kSamples);
  const hipFunction_t count = library.function("count_launch");
  const Stream stream;
  Owned<hipGraph_t, hipGraphDestroy> graph;
  Owned<hipGraphExec_t, hipGraphExecDestroy> exec;
  REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
  EXPECT_HIP_SUCCESS(try_launch(count, {1, 1, 0, stream}));
  REQUIRE_HIP(hipStreamEndCapture(stream, graph.out()));
  REQUIRE_HIP(hipGraphInstantiate(exec.out(), graph, nullptr, nullptr, 0));
  for (int launches = 0; launches < 2; ++launches) REQUIRE_HIP(hipGraphLaunch(exec, stream));
  stream.synchronize();
  expect_number("launches counted", launches_counted(library), 2);
}

CONFORMANCE_TEST(LibraryGetKernel, GivesAKernelForEveryDevice, covers("hipLibraryGetKernel"),
                 promises("A library belongs to no device: its kernels run on one that was not "
                          "current when it was loaded.",
                          cuda_api("cuLibraryLoadFromFile")),
                 fresh_process(), from_level(Level::standard)) {
  select_test_device();
  const int other = other_device();
  const Library library(kSamples);
  expect_add_runs(library.function("add"));
  const OnDevice on(other);
  expect_add_runs(library.function("add"));
}

CONFORMANCE_TEST(LibraryGetKernelCount, CountsEveryKernel, covers("hipLibraryGetKernelCount"),
                 promises("hipLibraryGetKernelCount gives the number of kernels, whichever have "
                          "been looked up.",
                          hip_api("hipLibraryGetKernelCount"))) {
  const Library library(kSamples);
  for (const char* const name : {"add", "store_large"}) {
    auto count = poisoned<unsigned>();
    REQUIRE_HIP(hipLibraryGetKernelCount(&count, library.get()));
    expect_number("the count", count, kSampleKernels.size());
    library.kernel(name);
  }
}

CONFORMANCE_TEST(LibraryGetKernelCount, IsZeroForVariablesAlone, covers("hipLibraryGetKernelCount"),
                 promises("hipLibraryGetKernelCount gives 0 for a library without kernels.",
                          hip_api("hipLibraryGetKernelCount")),
                 from_level(Level::standard)) {
  const Library library("module/no_kernels");
  auto count = poisoned<unsigned>();
  REQUIRE_HIP(hipLibraryGetKernelCount(&count, library.get()));
  expect_number("the count", count, 0);
}

CONFORMANCE_TEST(LibraryEnumerateKernels, GivesEachKernelOnce,
                 covers("hipLibraryEnumerateKernels", "hipKernelGetName"),
                 promises("hipLibraryEnumerateKernels gives one handle for each kernel, whether or "
                          "not it has been looked up.",
                          hip_api("hipLibraryEnumerateKernels") + hip_api("hipKernelGetName"))) {
  const Library library(kSamples);
  library.kernel("read_globals");
  std::vector<std::string> names;
  for (const hipKernel_t kernel : enumerate(library, kSampleKernels.size())) {
    names.push_back(name_of_kernel(kernel));
  }
  std::ranges::sort(names);
  EXPECT_EQ(names, kSampleKernels);
}

CONFORMANCE_TEST(LibraryEnumerateKernels, GivesKernelsThatRun, covers("hipLibraryEnumerateKernels"),
                 promises("A handle from hipLibraryEnumerateKernels launches its kernel.",
                          hip_api("hipLibraryEnumerateKernels")),
                 from_level(Level::standard)) {
  const Library library(kSamples);
  const std::vector<hipKernel_t> kernels = enumerate(library, kSampleKernels.size());
  const auto add = std::ranges::find(kernels, "add", name_of_kernel);
  ASSERT_TRUE(add != kernels.end()) << "no kernel is named add";
  expect_add_runs(as_function(*add));
}

CONFORMANCE_TEST(LibraryEnumerateKernels, WritesNoMoreThanItIsAskedFor,
                 covers("hipLibraryEnumerateKernels"),
                 promises("hipLibraryEnumerateKernels writes numKernels handles, or as many as the "
                          "library has if those are fewer.",
                          hip_api("hipLibraryEnumerateKernels")),
                 from_level(Level::standard)) {
  const Library library(kSamples);
  const unsigned count = kSampleKernels.size();
  for (unsigned most = 0; most <= count + 2; ++most) {
    expect_number(fmt::format("handles written, of at most {}", most),
                  enumerate(library, most).size(), std::min(most, count));
  }
}

CONFORMANCE_TEST(KernelGetLibrary, GivesTheLibraryOfEachKernel, covers("hipKernelGetLibrary"),
                 promises("hipKernelGetLibrary gives the library that a kernel was looked up in or "
                          "enumerated from.",
                          hip_api("hipKernelGetLibrary"))) {
  const Library first(kSamples);
  const Library second(kSamples);
  const std::pair<hipKernel_t, hipLibrary_t> kernels[] = {{first.kernel("add"), first},
                                                          {second.kernel("add"), second},
                                                          {enumerate(first, 1).at(0), first},
                                                          {enumerate(second, 2).at(1), second}};
  for (const auto& [kernel, library] : kernels) {
    auto got = poisoned<hipLibrary_t>();
    REQUIRE_HIP(hipKernelGetLibrary(&got, kernel));
    expect_address("the library", got, library);
  }
}

CONFORMANCE_TEST(KernelGetName, LastsAsLongAsTheKernel, covers("hipKernelGetName"),
                 promises("hipKernelGetName gives the name that a kernel was found by, in memory "
                          "that later calls leave alone.",
                          hip_api("hipKernelGetName") + cuda_api("cuKernelGetName"))) {
  const Library library(kSamples);
  std::vector<const char*> names;
  for (std::string name : kSampleKernels) {
    const hipKernel_t kernel = library.kernel(name.c_str());
    std::ranges::fill(name, '#');
    REQUIRE_HIP(hipKernelGetName(&names.emplace_back(), kernel));
  }
  for (std::size_t i = 0; i < names.size(); ++i) EXPECT_STREQ(names[i], kSampleKernels[i].c_str());
}

}  // namespace
}  // namespace hipcts
