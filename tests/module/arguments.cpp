#include "common/harness.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

using kernels::MixedArguments;

// Holds arguments, to be passed either way.
class Arguments {
 public:
  template <typename... T>
  explicit Arguments(const T&... values) {
    (append(&values, sizeof(T), alignof(T)), ...);
  }

  hipError_t launch_with_parameters(hipFunction_t function, const Launch& shape) {
    std::vector<void*> pointers;
    pointers.reserve(separate_.size());
    for (std::string& value : separate_) pointers.push_back(value.data());
    return module_launch(function, shape, pointers.data(), nullptr);
  }

  hipError_t launch_with_buffer(hipFunction_t function, const Launch& shape) {
    std::size_t size = packed_.size();
    void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, packed_.data(), HIP_LAUNCH_PARAM_BUFFER_SIZE,
                     &size, HIP_LAUNCH_PARAM_END};
    return module_launch(function, shape, nullptr, extra);
  }

  void poison() {
    std::ranges::fill(packed_, kPoison);
    for (std::string& value : separate_) std::ranges::fill(value, kPoison);
  }

 private:
  // Each argument is naturally aligned, and the size leaves out tail padding.
  void append(const void* value, std::size_t size, std::size_t alignment) {
    packed_.resize((packed_.size() + alignment - 1) / alignment * alignment);
    packed_ += separate_.emplace_back(static_cast<const char*>(value), size);
  }

  std::string packed_;
  std::vector<std::string> separate_;
};

using Pass = hipError_t (Arguments::*)(hipFunction_t, const Launch&);

auto fields_of(const MixedArguments& all) {
  return std::vector{std::tuple(all.first, all.real, all.small, all.padded.letter, all.padded.real,
                                all.padded.small, all.byte, std::to_array(all.aligned.words),
                                all.single, all.wide, all.last)};
}

void check_mixed(Pass pass) {
  const Module module(kSamples);
  const Buffer<MixedArguments> output(1);
  const MixedArguments sent = random_values<MixedArguments>(1)[0];
  Arguments arguments(output.data(), sent.first, sent.real, sent.small, sent.padded, sent.byte,
                      sent.aligned, sent.single, sent.wide, sent.last);
  REQUIRE_HIP((arguments.*pass)(module.function("store_mixed"), {1, 1}));
  expect_each("arguments", fields_of(output.read_one()), [&](int) { return fields_of(sent)[0]; });
}

void check_large(Pass pass) {
  const Module module(kSamples);
  const kernels::Large sent = random_values<kernels::Large>(1)[0];
  const Buffer<std::uint32_t> output(std::size(sent.words));
  Arguments arguments(output.data(), sent);
  REQUIRE_HIP((arguments.*pass)(module.function("store_large"), {1, std::size(sent.words)}));
  expect_each("words of the struct", output.read(), [&](int i) { return sent.words[i]; });
}

void check_copied_at_launch(Pass pass) {
  const Module module(kSamples);
  const hipFunction_t add = module.function("add");
  const Buffer<std::uint32_t> word(std::vector<std::uint32_t>{5});
  Arguments arguments(word.data(), word.data(), 7U, 1U);
  const HeldStream held;
  REQUIRE_HIP((arguments.*pass)(add, {1, 1, 0, held}));
  arguments.poison();
  held.release();
  synchronize();
  expect_all("5 + 7", word.read(), 12);
}

CONFORMANCE_TABLE(ModuleArguments) {
  struct Way {
    const char* suite;
    const char* parameter;
    Pass pass;
  };
  const Way ways[] = {
      {.suite = "ModuleKernelParams",
       .parameter = "kernelParams",
       .pass = &Arguments::launch_with_parameters},
      {.suite = "ModuleExtraBuffer", .parameter = "extra", .pass = &Arguments::launch_with_buffer}};
  for (const Way& way : ways) {
    add_test(way.suite, "CarriesMixedSizesAndStructs",
             {covers("hipModuleLaunchKernel"),
              promises(fmt::format(
                           "Arguments of mixed sizes and alignments reach the kernel through {}.",
                           way.parameter),
                       hip_api("hipModuleLaunchKernel"))},
             [pass = way.pass] { check_mixed(pass); });
    add_test(way.suite, "CarriesALargeStruct",
             {covers("hipModuleLaunchKernel"),
              promises(fmt::format("A struct of 1000 bytes reaches the kernel through {}.",
                                   way.parameter),
                       hip_api("hipModuleLaunchKernel"))},
             [pass = way.pass] { check_large(pass); });
    add_test(
        way.suite, "IsCopiedAtLaunch",
        {covers("hipModuleLaunchKernel"),
         promises(fmt::format("hipModuleLaunchKernel copies the arguments in {} before it returns.",
                              way.parameter),
                  cuda_api("cuLaunchKernel"))},
        [pass = way.pass] { check_copied_at_launch(pass); });
  }
}

CONFORMANCE_TEST(ModuleArguments, NoneAreNeededByAKernelWithoutParameters,
                 covers("hipModuleLaunchKernel"),
                 promises("A kernel without parameters runs with kernelParams and extra both null.",
                          cuda_api("cuLaunchKernel"))) {
  const Module module(kSamples);
  const Buffer<int> sums(kernels::kTableSize);
  REQUIRE_HIP(module_launch(module.function("count_launch"), {1, 1}, nullptr, nullptr));
  launch(module.function("read_globals"), {1, 1}, sums.data());
  EXPECT_EQ(sums.read_one(), kernels::kInitialCounter + 1 + 2);
}

CONFORMANCE_TEST(ModuleArguments, MissingOnesAreRefused, covers("hipModuleLaunchKernel"),
                 promises("A kernel with parameters gets hipErrorInvalidValue if kernelParams and "
                          "extra are both null.",
                          hip_api("hipModuleLaunchKernel") + cuda_api("cuLaunchKernel")),
                 from_level(Level::standard)) {
  const Module module(kSamples);
  EXPECT_HIP_ERROR(module_launch(module.function("add"), {1, 1}, nullptr, nullptr),
                   hipErrorInvalidValue);
  expect_samples_run(module);
}

CONFORMANCE_TEST(
    ModuleArguments, BothFormsAtOnceAreRefused, covers("hipModuleLaunchKernel"),
    promises(
        "A launch with both kernelParams and extra returns hipErrorInvalidValue, and runs nothing.",
        cuda_api("cuLaunchKernel"))) {
  const Module module(kSamples);
  const Buffer<int> output(1);
  int* pointer = output.data();
  std::size_t size = sizeof pointer;
  void* parameters[] = {&pointer};
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &pointer, HIP_LAUNCH_PARAM_BUFFER_SIZE, &size,
                   HIP_LAUNCH_PARAM_END};
  EXPECT_HIP_ERROR(module_launch(module.function("_Z8store_42Pi"), {1, 1}, parameters, extra),
                   hipErrorInvalidValue);
  expect_all("output of a refused launch", output.read(), poisoned<int>());
}

}  // namespace
}  // namespace hipcts
