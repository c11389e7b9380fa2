#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "tests/launch/witness_run.h"

namespace hipcts {
namespace {

constexpr std::array kSubjects{kPlain, kBounded, kWithShared, kWithStack};
constexpr auto kDynamicSize = hipFuncAttributeMaxDynamicSharedMemorySize;
constexpr auto kCarveout = hipFuncAttributePreferredSharedMemoryCarveout;

using Describe = hipFuncAttributes (*)(const Subject&);

hipFuncAttributes attributes_of_kernel(const Subject& subject) {
  auto attributes = poisoned<hipFuncAttributes>();
  REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(subject.kernel)));
  return attributes;
}

hipFuncAttributes attributes_of_function(const Subject& subject) {
  const Module module(kWitnessModule);
  const auto get = [&](hipFunction_attribute attribute) {
    int value = poisoned<int>();
    REQUIRE_HIP(hipFuncGetAttribute(&value, attribute, module.function(subject.name)));
    return value;
  };
  hipFuncAttributes attributes{};
  attributes.binaryVersion = get(HIP_FUNC_ATTRIBUTE_BINARY_VERSION);
  attributes.cacheModeCA = get(HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA);
  attributes.constSizeBytes = get(HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES);
  attributes.localSizeBytes = get(HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
  attributes.maxDynamicSharedSizeBytes = get(HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES);
  attributes.maxThreadsPerBlock = get(HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  attributes.numRegs = get(HIP_FUNC_ATTRIBUTE_NUM_REGS);
  attributes.preferredShmemCarveout = get(HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT);
  attributes.ptxVersion = get(HIP_FUNC_ATTRIBUTE_PTX_VERSION);
  attributes.sharedSizeBytes = get(HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  return attributes;
}

void expect_largest_block(Describe describe) {
  EXPECT_EQ(describe(kBounded).maxThreadsPerBlock, kernels::kWitnessLaunchBound);
  EXPECT_EQ(describe(kPlain).maxThreadsPerBlock, device_properties().maxThreadsPerBlock);
  for (const Subject& subject : kSubjects) {
    expect_runs(plain_launch(), subject, {2, dim3(describe(subject).maxThreadsPerBlock)});
  }
}

void expect_memory_sizes(Describe describe) {
  EXPECT_EQ(describe(kPlain).sharedSizeBytes, 0);
  EXPECT_EQ(describe(kWithShared).sharedSizeBytes, kernels::kStaticSharedBytes);
  EXPECT_LT(describe(kPlain).localSizeBytes, kernels::kStackBytes);
  EXPECT_GE(describe(kWithStack).localSizeBytes, kernels::kStackBytes);
  EXPECT_LT(describe(kWithStack).localSizeBytes, 2 * kernels::kStackBytes);
}

// driver_types.h: "user-allocated constant memory required by this function".
void expect_no_constant_memory(Describe describe) { EXPECT_EQ(describe(kPlain).constSizeBytes, 0); }

void expect_the_rest_in_range(Describe describe) {
  const hipFuncAttributes got = describe(kPlain);
  EXPECT_TRUE(got.numRegs > 0 && got.numRegs <= 512) << got.numRegs;
  EXPECT_TRUE(got.cacheModeCA == 0 || got.cacheModeCA == 1) << got.cacheModeCA;
  EXPECT_TRUE(got.preferredShmemCarveout >= -1 && got.preferredShmemCarveout <= 100)
      << got.preferredShmemCarveout;
  EXPECT_GT(got.binaryVersion, 0);
  EXPECT_GT(got.ptxVersion, 0);
}

CONFORMANCE_TABLE(FunctionAttributes) {
  const std::pair<const char*, Describe> getters[] = {
      {"hipFuncGetAttributes", attributes_of_kernel},
      {"hipFuncGetAttribute", attributes_of_function}};
  const std::pair<const char*, void (*)(Describe)> checks[] = {
      {"GivesTheLargestBlockThatLaunches", expect_largest_block},
      {"GivesTheSizesOfSharedMemoryAndStack", expect_memory_sizes},
      {"GivesNoConstantMemoryForAKernelWithoutAny", expect_no_constant_memory},
      {"GivesTheRestInRange", expect_the_rest_in_range}};
  for (const auto& getter : getters) {
    for (const auto& check : checks) {
      add_test(test_name_for(getter.first), check.first, {covers(getter.first)},
               [=] { check.second(getter.second); });
    }
  }
}

// Sets an attribute of kWithShared, and puts the old value back at the end of the test.
class Setting {
 public:
  explicit Setting(hipFuncAttribute attribute) : attribute_(attribute), original_(get()) {}
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { EXPECT_HIP_SUCCESS(set(original_)); }

  int get() const {
    const hipFuncAttributes attributes = attributes_of_kernel(kWithShared);
    return attribute_ == kDynamicSize ? attributes.maxDynamicSharedSizeBytes
                                      : attributes.preferredShmemCarveout;
  }

  hipError_t set(int value) const {
    return hipFuncSetAttribute(address_of(kWithShared.kernel), attribute_, value);
  }

  void expect_refuses(std::initializer_list<int> values) const {
    for (const int value : values) {
      expect_error(set(value), {hipErrorInvalidValue},
                   fmt::format("hipFuncSetAttribute of {}", value));
      EXPECT_EQ(get(), original_) << "after " << value << " was refused";
    }
  }

 private:
  hipFuncAttribute attribute_;
  int original_;
};

CONFORMANCE_TEST(FuncSetAttribute, DynamicSizeIsKeptAndLaunches,
                 covers("hipFuncSetAttribute", "hipFuncGetAttributes")) {
  const Setting size(kDynamicSize);
  for (const int bytes : {0, 4, 12'344}) {
    REQUIRE_HIP(size.set(bytes));
    EXPECT_EQ(size.get(), bytes) << "the dynamic size was not kept";
    expect_runs(plain_launch(), kWithShared, {2, 70, std::size_t(bytes)});
  }
}

// cudaFuncSetAttribute: with the static size it cannot exceed what the device offers.
CONFORMANCE_TEST(FuncSetAttribute, RefusesADynamicSizeOutOfRange, covers("hipFuncSetAttribute")) {
  const int all_of_a_unit = device_properties().maxSharedMemoryPerMultiProcessor;
  Setting(kDynamicSize)
      .expect_refuses({all_of_a_unit - kernels::kStaticSharedBytes + 1, 1 << 30,
                       std::numeric_limits<int>::max(), std::numeric_limits<int>::min()});
}

// A hint, in per cent or -1 for the default.
CONFORMANCE_TEST(FuncSetAttribute, CarveoutIsKeptOrIgnored, covers("hipFuncSetAttribute")) {
  const Setting carveout(kCarveout);
  const int original = carveout.get();
  for (const int percent : {100, 50, 0, -1}) {
    REQUIRE_HIP(carveout.set(percent));
    const int got = carveout.get();
    EXPECT_TRUE(got == percent || got == original) << got << " after " << percent;
    expect_runs(plain_launch(), kWithShared, {2, 70, 400});
  }
}

CONFORMANCE_TEST(FuncSetAttribute, RefusesACarveoutOutOfRange, covers("hipFuncSetAttribute")) {
  Setting(kCarveout).expect_refuses({-2, 101});
}

CONFORMANCE_TEST(FunctionHints, NoCacheConfigChangesResults, covers("hipFuncSetCacheConfig")) {
  for (const hipFuncCache_t config : {hipFuncCachePreferL1, hipFuncCachePreferShared,
                                      hipFuncCachePreferEqual, hipFuncCachePreferNone}) {
    EXPECT_HIP_SUCCESS(hipFuncSetCacheConfig(address_of(kWithShared.kernel), config));
    expect_runs(plain_launch(), kWithShared, {2, 70, 400});
  }
}

CONFORMANCE_TEST(FunctionHints, NoBankSizeChangesResults, covers("hipFuncSetSharedMemConfig")) {
  for (const hipSharedMemConfig config :
       {hipSharedMemBankSizeEightByte, hipSharedMemBankSizeFourByte, hipSharedMemBankSizeDefault}) {
    EXPECT_HIP_SUCCESS(hipFuncSetSharedMemConfig(address_of(kWithShared.kernel), config));
    expect_runs(plain_launch(), kWithShared, {2, 70, 400});
  }
}

hipError_t launch_by_symbol(const kernels::LaunchRequest& request) {
  hipFunction_t function = nullptr;
  REQUIRE_HIP(hipGetFuncBySymbol(&function, address_of(request.kernel)));
  return module_launch(function, {request.grid, request.block}, request.arguments, nullptr);
}

CONFORMANCE_TEST(GetFuncBySymbol, GivesTheFunctionOfThatKernel, covers("hipGetFuncBySymbol")) {
  const LaunchCall call{"hipModuleLaunchKernel", 0, launch_by_symbol};
  for (const Subject& subject : kSubjects) {
    hipFunction_t function = nullptr;
    REQUIRE_HIP(hipGetFuncBySymbol(&function, address_of(subject.kernel)));
    EXPECT_STREQ(hipKernelNameRef(function), subject.name);
    expect_runs(call, subject, {2, 70});
  }
}

CONFORMANCE_TEST(KernelName, IsThatOfAModulesFunction, covers("hipKernelNameRef")) {
  const Module module(kWitnessModule);
  for (const Subject& subject : kSubjects) {
    EXPECT_STREQ(hipKernelNameRef(module.function(subject.name)), subject.name);
  }
}

CONFORMANCE_TABLE(BadFunctionCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const void* const kernel = address_of(kPlain.kernel);
  const void* const not_a_kernel = &kSubjects;
  for (const auto& [flaw, pointer] :
       {std::pair<const char*, const void*>{"Null", nullptr}, {"WhatIsNoKernel", not_a_kernel}}) {
    const void* const bad = pointer;
    add_bad_calls("BadFunction",
                  {{"hipFuncGetAttributes", flaw, errors::null_kernel(),
                    [=] { return hipFuncGetAttributes(unread_output<hipFuncAttributes>(), bad); }},
                   {"hipFuncSetAttribute", flaw, errors::null_kernel(),
                    [=] { return hipFuncSetAttribute(bad, kDynamicSize, 0); }},
                   {"hipFuncSetSharedMemConfig", flaw, errors::null_kernel(),
                    [=] { return hipFuncSetSharedMemConfig(bad, hipSharedMemBankSizeDefault); }},
                   {"hipGetFuncBySymbol", flaw, errors::null_kernel(),
                    [=] { return hipGetFuncBySymbol(unread_output<hipFunction_t>(), bad); }}});
  }
  add_bad_calls(
      "BadFunction",
      {{"hipFuncGetAttributes", "NullOutput", invalid,
        [=] { return hipFuncGetAttributes(nullptr, kernel); }},
       {"hipFuncSetAttribute", "UnknownAttribute", invalid,
        [=] { return hipFuncSetAttribute(kernel, static_cast<hipFuncAttribute>(3), 0); }},
       {"hipFuncSetSharedMemConfig", "UnknownConfig", invalid,
        [=] { return hipFuncSetSharedMemConfig(kernel, static_cast<hipSharedMemConfig>(3)); }},
       {"hipFuncGetAttribute", "Null", errors::null_kernel(), [] {
          return hipFuncGetAttribute(unread_output<int>(), HIP_FUNC_ATTRIBUTE_NUM_REGS, nullptr);
        }}});
}

CONFORMANCE_TEST(FuncGetAttribute, RefusesAnUnknownAttributeAndANullOutput,
                 covers("hipFuncGetAttribute")) {
  const Module module(kWitnessModule);
  const hipFunction_t function = module.function(kPlain.name);
  EXPECT_HIP_ERROR(hipFuncGetAttribute(unread_output<int>(), HIP_FUNC_ATTRIBUTE_MAX, function),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipFuncGetAttribute(nullptr, HIP_FUNC_ATTRIBUTE_NUM_REGS, function),
                   hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
