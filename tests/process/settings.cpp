#include "tests/process/settings.h"

#include "common/device/steps.h"
#include "common/harness.h"
#include "kernels/process/programs/protocol.h"
#include "tests/process/offered_gpus.h"
#include "tests/process/platform.h"

namespace hipcts {
namespace {

// Earlier releases read some of these too, but this one's manual is known to list them.
constexpr Version kVariablesPage{6, 4};
const Citation kMemoryVariables = variables_page("Memory management related variables");

CONFORMANCE_TEST(HiddenFreeMem, IsLeftOutOfFreeMemory, covers("hipMemGetInfo"),
                 promises("hipMemGetInfo does not count the megabytes of HIP_HIDDEN_FREE_MEM as "
                          "free.",
                          kMemoryVariables),
                 fresh_process(), from_level(Level::exhaustive)) {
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

// A pair, since that is how RDNA GPUs hand units out.
void expect_kernel_runs_on_two_units() {
  require_setting("ROC_GLOBAL_CU_MASK", kVariablesPage);
  OfferedGpus offer = offer_gpus(1);
  offer.only_these.emplace_back("ROC_GLOBAL_CU_MASK=0x3");
  const std::string& bus_id = offer.gpus[0].bus_id;
  const std::string output = require_program_succeeds({"list_devices", bus_id}, offer.only_these);
  if (output.find(programs::kDeviceListLabel + (' ' + bus_id)) == std::string::npos) {
    fail("the program did not find the device: " + output);
  }
}

// Masks come in words of 32 units, and a multiprocessor is one unit or two.
CONFORMANCE_TEST(GlobalCuMask, LetsKernelsRunOnALargeGpu, covers("hipLaunchKernel"),
                 promises("With ROC_GLOBAL_CU_MASK, kernels run on a GPU of 32 units or more.",
                          variables_page("Profiling variables")),
                 from_level(Level::standard)) {
  require_capability(device_properties().multiProcessorCount >= 32, "32 multiprocessors or more");
  expect_kernel_runs_on_two_units();
}

CONFORMANCE_TEST(GlobalCuMask, LetsKernelsRunOnASmallGpu, covers("hipLaunchKernel"),
                 promises("With ROC_GLOBAL_CU_MASK, kernels run on a GPU of fewer than 32 units.",
                          variables_page("Profiling variables")),
                 from_level(Level::standard)) {
  const int multiprocessors = device_properties().multiProcessorCount;
  require_capability(multiprocessors >= 2 && multiprocessors < 16, "2 to 15 multiprocessors");
  expect_kernel_runs_on_two_units();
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
