#include "tests/process/settings.h"

#include "common/check/usable.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "tests/process/platform.h"

namespace hipcts {
namespace {

// HIP 6.4's manual is the first with a page of variables.
constexpr Version kVariablesPage{6, 4};
const Citation kMemoryVariables = variables_page("Memory management related variables");

CONFORMANCE_TEST(HiddenFreeMem, IsLeftOutOfFreeMemory, covers("hipMemGetInfo"),
                 promises("hipMemGetInfo does not count the megabytes of HIP_HIDDEN_FREE_MEM as "
                          "free.",
                          kMemoryVariables),
                 fresh_process(), from_level(Level::standard)) {
  constexpr std::size_t kMegabytes = 1024;
  start_hip_with("HIP_HIDDEN_FREE_MEM", std::to_string(kMegabytes));
  require_setting("HIP_HIDDEN_FREE_MEM", kVariablesPage);
  std::size_t free = 0;
  std::size_t total = 0;
  REQUIRE_HIP(hipMemGetInfo(&free, &total));
  require_capability(total > kMegabytes << 20, "more than 1 GiB of device memory");
  expect_at_least("total less free memory", total - std::min(free, total), kMegabytes * 1'000'000);
}

CONFORMANCE_TEST(InitialDmSize, IsTheLimitOfTheDeviceHeap, covers("hipDeviceGetLimit"),
                 promises("The heap for malloc in kernels starts with the bytes of "
                          "HIP_INITIAL_DM_SIZE.",
                          kMemoryVariables + hip_api("hipDeviceGetLimit")),
                 fresh_process(), from_level(Level::exhaustive)) {
  constexpr std::size_t kHeap = 24 << 20;
  start_hip_with("HIP_INITIAL_DM_SIZE", std::to_string(kHeap));
  require_setting("HIP_INITIAL_DM_SIZE", kVariablesPage);
  std::size_t limit = 0;
  REQUIRE_HIP(hipDeviceGetLimit(&limit, hipLimitMallocHeapSize));
  expect_number("hipLimitMallocHeapSize", limit, kHeap);
}

CONFORMANCE_TEST(MemPoolSupport, ZeroTurnsPoolsOff, covers("hipDeviceGetAttribute"),
                 promises("With HIP_MEM_POOL_SUPPORT=0, the device reports no memory pools.",
                          kMemoryVariables),
                 fresh_process(), from_level(Level::exhaustive)) {
  start_hip_with("HIP_MEM_POOL_SUPPORT", "0");
  require_setting("HIP_MEM_POOL_SUPPORT", kVariablesPage);
  expect_number("hipDeviceAttributeMemoryPoolsSupported",
                device_attribute(hipDeviceAttributeMemoryPoolsSupported), 0);
}

void expect_global_cu_mask(bool in_null_stream) {
  start_hip_with("ROC_GLOBAL_CU_MASK", "0x1");
  require_setting("ROC_GLOBAL_CU_MASK", kVariablesPage);
  const Stream created;
  const hipStream_t stream = in_null_stream ? nullptr : created.get();
  // The device may now count only the units of the mask, and a longer array is allowed.
  std::vector<std::uint32_t> mask(32, poisoned<std::uint32_t>());
  REQUIRE_HIP(hipExtStreamGetCUMask(stream, mask.size(), mask.data()));
  mask.resize(1);
  expect_values("the first word of the mask", mask, {1});
  expect_stream_works(stream);
}

const Citation kGlobalCuMask =
    variables_page("Profiling variables") + hip_api("hipExtStreamGetCUMask");

CONFORMANCE_TEST(GlobalCuMask, IsTheMaskOfTheNullStream, covers("hipExtStreamGetCUMask"),
                 promises("The null stream has the mask of ROC_GLOBAL_CU_MASK, and runs kernels.",
                          kGlobalCuMask),
                 fresh_process(), from_level(Level::exhaustive)) {
  expect_global_cu_mask(true);
}

CONFORMANCE_TEST(GlobalCuMask, IsTheMaskOfANewStream, covers("hipExtStreamGetCUMask"),
                 promises("A new stream has the mask of ROC_GLOBAL_CU_MASK, and runs kernels.",
                          kGlobalCuMask),
                 fresh_process(), from_level(Level::standard)) {
  expect_global_cu_mask(false);
}

// Settings that change how work is done, and never its results.
struct MechanismRow {
  RowName name;
  const char* variable;
  const char* value;
  Citation written_in;
};

const MechanismRow kMechanisms[] = {
    {"CopiesWithoutDmaEngines", "HSA_ENABLE_SDMA", "0", hip_manual("Debugging with HIP")},
    {"WaitsWithoutInterrupts", "HSA_ENABLE_INTERRUPT", "0", hip_manual("Debugging with HIP")},
    {"ArgumentsInHostMemory", "HIP_FORCE_DEV_KERNARG", "0", variables_page("Debug variables")},
    {"ArgumentsInDeviceMemory", "HIP_FORCE_DEV_KERNARG", "1", variables_page("Debug variables")},
};

void expect_copies_and_kernels_work() {
  const auto words = random_values<unsigned>(100'000);
  const Buffer<unsigned> pinned(words, MemoryKind::pinned);
  const Buffer<unsigned> device(words.size());
  const Stream stream;
  REQUIRE_HIP(hipMemcpyAsync(device.data(), pinned.host(), device.size_bytes(),
                             hipMemcpyHostToDevice, stream));
  for (const unsigned addend : {1, 2}) {
    launch(kernels::triple_and_add, covering(words.size(), stream), device.data(), device.data(),
           words.size(), addend);
  }
  REQUIRE_HIP(hipMemcpyAsync(pinned.host(), device.data(), device.size_bytes(),
                             hipMemcpyDeviceToHost, stream));
  stream.synchronize();
  expect_mapped(
      "(word * 3 + 1) * 3 + 2", pinned.read(), [](unsigned word) { return word * 9 + 5; }, words);
}

CONFORMANCE_TABLE(Mechanisms) {
  for (const MechanismRow& row : kMechanisms) {
    add_test("SameResults", row.name,
             {covers("hipMemcpyAsync", "hipLaunchKernel"), from_row(row.name),
              promises(fmt::format("With {}={}, copies and kernels give the same results.",
                                   row.variable, row.value),
                       row.written_in),
              fresh_process(), from_level(Level::exhaustive)},
             [&row] {
               require_amd(row.variable);
               start_hip_with(row.variable, row.value);
               expect_copies_and_kernels_work();
             });
  }
}

}  // namespace
}  // namespace hipcts
