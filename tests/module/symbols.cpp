#include "common/harness.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

using kernels::kInitialCounter;
using kernels::kTableSize;

struct Global {
  hipDeviceptr_t address{};
  std::size_t size = 0;
};

Global global_of(const Module& module, const char* name) {
  Global global;
  REQUIRE_HIP(hipModuleGetGlobal(&global.address, &global.size, module, name));
  return global;
}

std::vector<int> ints_of(const Module& module, const char* name) {
  const Global global = global_of(module, name);
  std::vector<int> values(global.size / sizeof(int), poisoned<int>());
  synchronize();
  REQUIRE_HIP(hipMemcpyDtoH(values.data(), global.address, global.size));
  return values;
}

CONFORMANCE_TEST(
    ModuleFunction, IsFoundByItsMangledName, covers("hipModuleGetFunction"),
    promises("hipModuleGetFunction finds a C++ kernel by its mangled name, and it runs.",
             hip_api("hipModuleGetFunction"))) {
  const Module module(kSamples);
  const Buffer<int> output(1);
  launch(module.function("_Z8store_42Pi"), {1, 1}, output.data());
  expect_all("store_42", output.read(), 42);
}

CONFORMANCE_TEST(
    ModuleFunction, UnknownNamesAreNotFound, covers("hipModuleGetFunction"),
    promises("hipModuleGetFunction returns hipErrorNotFound unless the name is exactly a kernel's.",
             hip_api("hipModuleGetFunction") + cuda_api("cuModuleGetFunction"))) {
  const Module module(kSamples);
  for (const char* name : {"missing", "ad", "add2", "Add", "store_42", "counter"}) {
    SCOPED_TRACE(name);
    hipFunction_t function = nullptr;
    EXPECT_HIP_ERROR(hipModuleGetFunction(&function, module, name), hipErrorNotFound);
  }
  expect_samples_run(module);
}

CONFORMANCE_TEST(
    ModuleFunction, RefusesNullArguments, covers("hipModuleGetFunction"),
    promises("hipModuleGetFunction returns hipErrorInvalidValue for a null output or name.",
             hip_api("hipModuleGetFunction"))) {
  const Module module(kSamples);
  hipFunction_t function = nullptr;
  EXPECT_HIP_ERROR(hipModuleGetFunction(nullptr, module, "add"), hipErrorInvalidValue);
  EXPECT_HIP_ERROR(hipModuleGetFunction(&function, module, nullptr), hipErrorInvalidValue);
}

CONFORMANCE_TEST(
    ModuleGlobal, HasItsSizeAndInitialValue, covers("hipModuleGetGlobal", "hipMemcpyDtoH"),
    promises(
        "hipModuleGetGlobal gives a variable's size, and an address that holds its initial value.",
        hip_api("hipModuleGetGlobal"))) {
  const Module module(kSamples);
  expect_values("counter", ints_of(module, "counter"), {kInitialCounter});
  expect_values("table", ints_of(module, "table"), {2, 3, 5, 7, 11});
}

CONFORMANCE_TEST(
    ModuleGlobal, KernelsSeeWhatTheHostWrote, covers("hipModuleGetGlobal", "hipMemcpyHtoD"),
    promises("A module's kernels read what was copied to the address from hipModuleGetGlobal.",
             hip_api("hipModuleGetGlobal"))) {
  const Module module(kSamples);
  int counter = 1000;
  std::array<int, kTableSize> table{10, 20, 30, 40, 50};
  REQUIRE_HIP(hipMemcpyHtoD(global_of(module, "counter").address, &counter, sizeof counter));
  REQUIRE_HIP(hipMemcpyHtoD(global_of(module, "table").address, table.data(), sizeof table));
  const Buffer<int> sums(kTableSize);
  launch(module.function("read_globals"), {1, 1}, sums.data());
  expect_values("counter + table", sums.read(), {1010, 1020, 1030, 1040, 1050});
}

CONFORMANCE_TEST(
    ModuleGlobal, EachLoadHasItsOwn, covers("hipModuleGetGlobal", "hipModuleLoad"),
    promises("Two modules that were loaded from one file have separate global variables.",
             cuda_guide("Module"))) {
  const Module used(kSamples);
  const Module untouched(kSamples);
  launch(used.function("count_launch"), {3, 10});
  expect_values("the used module's counter", ints_of(used, "counter"), {kInitialCounter + 30});
  expect_values("the other module's counter", ints_of(untouched, "counter"), {kInitialCounter});
}

CONFORMANCE_TEST(
    ModuleGlobal, EitherOutputIsOptional, covers("hipModuleGetGlobal"),
    promises("hipModuleGetGlobal gives the address if bytes is null, and the size if dptr is null.",
             hip_api("hipModuleGetGlobal"))) {
  const Module module(kSamples);
  Global alone;
  EXPECT_HIP_SUCCESS(hipModuleGetGlobal(&alone.address, nullptr, module, "table"));
  EXPECT_HIP_SUCCESS(hipModuleGetGlobal(nullptr, &alone.size, module, "table"));
  EXPECT_EQ(alone.address, global_of(module, "table").address);
  EXPECT_EQ(alone.size, kTableSize * sizeof(int));
}

CONFORMANCE_TEST(
    ModuleGlobal, UnknownNamesAreNotFound, covers("hipModuleGetGlobal"),
    promises("hipModuleGetGlobal returns hipErrorNotFound for a name that no variable has.",
             hip_api("hipModuleGetGlobal"))) {
  const Module module(kSamples);
  for (const char* name : {"missing", "count", "Counter"}) {
    SCOPED_TRACE(name);
    Global global;
    EXPECT_HIP_ERROR(hipModuleGetGlobal(&global.address, &global.size, module, name),
                     hipErrorNotFound);
  }
}

// The name exists, though not as a variable, so either of the call's documented errors fits.
CONFORMANCE_TEST(
    ModuleGlobal, AKernelsNameIsRefused, covers("hipModuleGetGlobal"),
    promises(
        "hipModuleGetGlobal returns hipErrorNotFound or hipErrorInvalidValue for a kernel's name.",
        hip_api("hipModuleGetGlobal"))) {
  const Module module(kSamples);
  Global global;
  EXPECT_HIP_ERROR(hipModuleGetGlobal(&global.address, &global.size, module, "add"),
                   hipErrorNotFound, hipErrorInvalidValue);
}

}  // namespace
}  // namespace hipcts
