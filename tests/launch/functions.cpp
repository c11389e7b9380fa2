#include "common/build_facts.h"
#include "common/check/bad_calls.h"
#include "common/harness.h"
#include "tests/launch/shape_recorder.h"

namespace hipcts {
namespace {

constexpr std::array kShapeKernels{kPlainKernel, kKernelWithLaunchBounds, kKernelWithSharedMemory,
                                   kKernelWithStack};
constexpr auto kDynamicSize = hipFuncAttributeMaxDynamicSharedMemorySize;
constexpr auto kCarveout = hipFuncAttributePreferredSharedMemoryCarveout;

using GetAttributes = hipFuncAttributes (*)(const ShapeKernel&);

hipFuncAttributes attributes_of_kernel(const ShapeKernel& kernel) {
  auto attributes = poisoned<hipFuncAttributes>();
  REQUIRE_HIP(hipFuncGetAttributes(&attributes, address_of(kernel.pointer)));
  return attributes;
}

hipFuncAttributes attributes_of_function(const ShapeKernel& kernel) {
  const Module module(kRecordShapeModule);
  const auto get = [&](hipFunction_attribute attribute) {
    int value = poisoned<int>();
    REQUIRE_HIP(hipFuncGetAttribute(&value, attribute, module.function(kernel.name)));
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

void expect_largest_block(GetAttributes attributes_of) {
  EXPECT_EQ(attributes_of(kKernelWithLaunchBounds).maxThreadsPerBlock,
            kernels::kRecordShapeLaunchBound);
  EXPECT_EQ(attributes_of(kPlainKernel).maxThreadsPerBlock, device_properties().maxThreadsPerBlock);
  for (const ShapeKernel& kernel : kShapeKernels) {
    expect_runs(hip_launch_kernel(), kernel, {2, dim3(attributes_of(kernel).maxThreadsPerBlock)});
  }
}

void expect_memory_sizes(GetAttributes attributes_of) {
  EXPECT_EQ(attributes_of(kPlainKernel).sharedSizeBytes, 0);
  EXPECT_EQ(attributes_of(kKernelWithSharedMemory).sharedSizeBytes, kernels::kStaticSharedBytes);
  const std::size_t plain = attributes_of(kPlainKernel).localSizeBytes;
  const std::size_t with_stack = attributes_of(kKernelWithStack).localSizeBytes;
  // Unoptimised, even the plain kernel has a stack.
  const bool optimised = kDeviceFlags.find("-O0") == std::string_view::npos;
  EXPECT_LT(plain, optimised ? kernels::kStackBytes : with_stack);
  EXPECT_GE(with_stack, kernels::kStackBytes);
  EXPECT_LT(with_stack, (optimised ? 0 : plain) + 2 * kernels::kStackBytes);
}

// driver_types.h: "user-allocated constant memory required by this function".
void expect_no_constant_memory(GetAttributes attributes_of) {
  EXPECT_EQ(attributes_of(kPlainKernel).constSizeBytes, 0);
}

void expect_the_rest_in_range(GetAttributes attributes_of) {
  const hipFuncAttributes got = attributes_of(kPlainKernel);
  EXPECT_TRUE(got.numRegs > 0 && got.numRegs <= 512) << got.numRegs;
  EXPECT_TRUE(got.cacheModeCA == 0 || got.cacheModeCA == 1) << got.cacheModeCA;
  EXPECT_TRUE(got.preferredShmemCarveout >= -1 && got.preferredShmemCarveout <= 100)
      << got.preferredShmemCarveout;
  EXPECT_GT(got.binaryVersion, 0);
  EXPECT_GT(got.ptxVersion, 0);
}

CONFORMANCE_TABLE(FunctionAttributes) {
  struct AttributeCall {
    const char* name;
    GetAttributes get;
  };
  const AttributeCall calls[]{{"hipFuncGetAttributes", attributes_of_kernel},
                              {"hipFuncGetAttribute", attributes_of_function}};
  const Citation attributes = hip_api("hipFunction_attribute") + cuda_api("cudaFuncAttributes");
  for (const AttributeCall& call : calls) {
    const std::string suite = test_name_for(call.name);
    add_test(suite, "GivesTheLargestBlockThatLaunches",
             {covers(call.name), promises(fmt::format("{} gives the kernel's __launch_bounds__ or "
                                                      "the device's limit, and that block runs.",
                                                      call.name),
                                          attributes)},
             [get = call.get] { expect_largest_block(get); });
    add_test(
        suite, "GivesTheSizesOfSharedMemoryAndStack",
        {covers(call.name),
         promises(
             fmt::format("{} gives the sizes of a kernel's static shared memory and local memory.",
                         call.name),
             attributes)},
        [get = call.get] { expect_memory_sizes(get); });
    add_test(suite, "GivesNoConstantMemoryForAKernelWithoutAny",
             {covers(call.name),
              promises(fmt::format("{} counts only the constant memory that the user allocated.",
                                   call.name),
                       attributes)},
             [get = call.get] { expect_no_constant_memory(get); });
    add_test(
        suite, "GivesTheRestInRange",
        {covers(call.name),
         promises(fmt::format(
                      "{} gives possible values for registers, cache mode, carveout and versions.",
                      call.name),
                  attributes)},
        [get = call.get] { expect_the_rest_in_range(get); });
  }
}

// Sets an attribute of kKernelWithSharedMemory, and puts the old value back at the end of the test.
class ScopedAttribute {
 public:
  explicit ScopedAttribute(hipFuncAttribute attribute) : attribute_(attribute), original_(get()) {}
  ScopedAttribute(const ScopedAttribute&) = delete;
  ScopedAttribute& operator=(const ScopedAttribute&) = delete;
  ~ScopedAttribute() { EXPECT_HIP_SUCCESS(set(original_)); }

  int get() const {
    const hipFuncAttributes attributes = attributes_of_kernel(kKernelWithSharedMemory);
    return attribute_ == kDynamicSize ? attributes.maxDynamicSharedSizeBytes
                                      : attributes.preferredShmemCarveout;
  }

  hipError_t set(int value) const {
    return hipFuncSetAttribute(address_of(kKernelWithSharedMemory.pointer), attribute_, value);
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

CONFORMANCE_TEST(
    FuncSetAttribute, DynamicSizeIsKeptAndLaunches,
    covers("hipFuncSetAttribute", "hipFuncGetAttributes"),
    promises(
        "The maximum of dynamic shared memory reads back as it was set, and a launch can use it.",
        cuda_api("cudaFuncSetAttribute"))) {
  const ScopedAttribute size(kDynamicSize);
  for (const int bytes : {0, 4, 12'344}) {
    REQUIRE_HIP(size.set(bytes));
    EXPECT_EQ(size.get(), bytes) << "the dynamic size was not kept";
    expect_runs(hip_launch_kernel(), kKernelWithSharedMemory, {2, 70, std::size_t(bytes)});
  }
}

CONFORMANCE_TEST(FuncSetAttribute, RefusesADynamicSizeOutOfRange, covers("hipFuncSetAttribute"),
                 promises("hipFuncSetAttribute refuses a negative size, or more shared memory than "
                          "the device has left.",
                          cuda_api("cudaFuncSetAttribute"))) {
  const int all_of_a_unit = device_properties().maxSharedMemoryPerMultiProcessor;
  ScopedAttribute(kDynamicSize)
      .expect_refuses({all_of_a_unit - kernels::kStaticSharedBytes + 1, 1 << 30,
                       std::numeric_limits<int>::max(), std::numeric_limits<int>::min()});
}

CONFORMANCE_TEST(
    FuncSetAttribute, CarveoutIsKeptOrIgnored, covers("hipFuncSetAttribute"),
    promises("A carveout of -1 to 100 per cent is accepted as a hint, and the kernel still runs.",
             hip_api("hipFuncSetAttribute") + cuda_api("cudaFuncSetAttribute"))) {
  const ScopedAttribute carveout(kCarveout);
  const int original = carveout.get();
  for (const int percent : {100, 50, 0, -1}) {
    REQUIRE_HIP(carveout.set(percent));
    const int got = carveout.get();
    EXPECT_TRUE(got == percent || got == original) << got << " after " << percent;
    expect_runs(hip_launch_kernel(), kKernelWithSharedMemory, {2, 70, 400});
  }
}

CONFORMANCE_TEST(
    FuncSetAttribute, RefusesACarveoutOutOfRange, covers("hipFuncSetAttribute"),
    promises("hipFuncSetAttribute refuses a carveout below -1 or above 100, and keeps the old one.",
             cuda_api("cudaFuncSetAttribute"))) {
  ScopedAttribute(kCarveout).expect_refuses({-2, 101});
}

CONFORMANCE_TEST(FunctionHints, NoCacheConfigChangesResults, covers("hipFuncSetCacheConfig"),
                 promises("hipFuncSetCacheConfig accepts each hipFuncCache_t, and the kernel's "
                          "results stay the same.",
                          hip_api("hipFuncSetCacheConfig"))) {
  for (const hipFuncCache_t config : {hipFuncCachePreferL1, hipFuncCachePreferShared,
                                      hipFuncCachePreferEqual, hipFuncCachePreferNone}) {
    EXPECT_HIP_SUCCESS(hipFuncSetCacheConfig(address_of(kKernelWithSharedMemory.pointer), config));
    expect_runs(hip_launch_kernel(), kKernelWithSharedMemory, {2, 70, 400});
  }
}

CONFORMANCE_TEST(
    FunctionHints, NoBankSizeChangesResults, covers("hipFuncSetSharedMemConfig"),
    promises(
        "hipFuncSetSharedMemConfig accepts each bank size, and the kernel's results stay the same.",
        hip_api("hipFuncSetSharedMemConfig"))) {
  for (const hipSharedMemConfig config :
       {hipSharedMemBankSizeEightByte, hipSharedMemBankSizeFourByte, hipSharedMemBankSizeDefault}) {
    EXPECT_HIP_SUCCESS(
        hipFuncSetSharedMemConfig(address_of(kKernelWithSharedMemory.pointer), config));
    expect_runs(hip_launch_kernel(), kKernelWithSharedMemory, {2, 70, 400});
  }
}

hipError_t launch_by_symbol(const kernels::LaunchParameters& parameters) {
  hipFunction_t function = nullptr;
  REQUIRE_HIP(hipGetFuncBySymbol(&function, address_of(parameters.kernel)));
  return module_launch(function, {parameters.grid, parameters.block}, parameters.arguments,
                       nullptr);
}

CONFORMANCE_TEST(
    GetFuncBySymbol, GivesTheFunctionOfThatKernel, covers("hipGetFuncBySymbol"),
    promises("hipGetFuncBySymbol gives a hipFunction_t that has the kernel's name and launches it.",
             hip_api("hipGetFuncBySymbol"))) {
  const LaunchCall call{.name = "hipModuleLaunchKernel", .launch = launch_by_symbol};
  for (const ShapeKernel& kernel : kShapeKernels) {
    hipFunction_t function = nullptr;
    REQUIRE_HIP(hipGetFuncBySymbol(&function, address_of(kernel.pointer)));
    EXPECT_STREQ(hipKernelNameRef(function), kernel.name);
    expect_runs(call, kernel, {2, 70});
  }
}

CONFORMANCE_TEST(KernelName, IsThatOfAModulesFunction, covers("hipKernelNameRef"),
                 promises("hipKernelNameRef gives the name by which a module's function was found.",
                          hip_api("hipKernelNameRef"))) {
  const Module module(kRecordShapeModule);
  for (const ShapeKernel& kernel : kShapeKernels) {
    EXPECT_STREQ(hipKernelNameRef(module.function(kernel.name)), kernel.name);
  }
}

CONFORMANCE_TABLE(BadFunctionCalls) {
  const Errors invalid{hipErrorInvalidValue};
  const void* const kernel = address_of(kPlainKernel.pointer);
  const void* const not_a_kernel = &kShapeKernels;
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
                 covers("hipFuncGetAttribute"),
                 promises("hipFuncGetAttribute returns hipErrorInvalidValue for an unknown "
                          "attribute or a null output.",
                          hip_api("hipFuncGetAttribute"))) {
  const Module module(kRecordShapeModule);
  const hipFunction_t function = module.function(kPlainKernel.name);
  EXPECT_HIP_ERROR(hipFuncGetAttribute(unread_output<int>(), HIP_FUNC_ATTRIBUTE_MAX, function),
                   hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipFuncGetAttribute(nullptr, HIP_FUNC_ATTRIBUTE_NUM_REGS, function),
                   hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
