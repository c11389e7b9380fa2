#include "common/harness.h"
#include "kernels/bit_ops/grid_stride.h"
#include "tests/bit_ops/nibbles.h"
#include "tests/module/samples.h"
#include "tests/threads/openmp.h"

namespace hipcts {
namespace {

using Spawn = void (*)(int, const std::function<void(int)>&);

int thread_count() { return by_level(10, 16, 64); }

// All that a small HIP program does, from hipInit to hipFree.
void run_program(int thread) {
  REQUIRE_HIP(hipInit(0));
  select_test_device();
  const auto words = random_values<std::uint32_t>(by_level(2'000, 100'000, 1'000'000), thread);
  const std::size_t bytes = words.size() * sizeof words[0];
  DeviceMemory input = allocate_device_memory(bytes);
  DeviceMemory output = allocate_device_memory(bytes);
  REQUIRE_HIP(hipMemcpy(input, words.data(), bytes, hipMemcpyHostToDevice));
  REQUIRE_HIP(hipMemset(output, kPoison, bytes));
  kernels::launch_extract_nibbles(by_level(4, 64, 512), 256,
                                  static_cast<std::uint32_t*>(output.get()),
                                  static_cast<std::uint32_t*>(input.get()), words.size());
  REQUIRE_HIP(hipGetLastError());
  std::vector<std::uint32_t> nibbles(words.size());
  REQUIRE_HIP(hipMemcpy(nibbles.data(), output, bytes, hipMemcpyDeviceToHost));
  expect_third_nibbles(nibbles, words);
  EXPECT_HIP_SUCCESS(hipFree(input.release()));
  EXPECT_HIP_SUCCESS(hipFree(output.release()));
}

void check_programs(Spawn spawn) {
  spawn(thread_count(), run_program);
  select_test_device();
  expect_samples_run(Module(kSamples));
}

CONFORMANCE_TABLE(ThreadedPrograms) {
  const std::pair<const char*, Spawn> kinds[] = {{"StdThreads", on_threads},
                                                 {"OpenMpThreads", on_openmp_threads}};
  const Trait covered = covers("hipInit", "hipMalloc", "hipMemcpy", "hipFree");
  for (const auto& [suite, spawn] : kinds) {
    const auto check = [spawn = spawn] { check_programs(spawn); };
    add_test(suite, "RunWholeProgramsAtOnce",
             {covered, promises("Many threads can each allocate, copy, launch and free at once, "
                                "and get their own results.",
                                hip_api("hipSetDevice"))},
             check);
    add_test(suite, "StartTheRuntimeAtOnce",
             {covered,
              promises("Many threads can call hipInit at once in a new process, and then each run "
                       "a whole program.",
                       hip_api("hipInit") + hip_api("hipSetDevice")),
              fresh_process(), from_level(Level::standard)},
             check);
  }
}

CONFORMANCE_TEST(StdThreads, LoadRunAndUnloadModulesAtOnce,
                 covers("hipModuleLoad", "hipModuleLaunchKernel", "hipModuleUnload"),
                 promises("Many threads can each load the same file as a module, run its kernels "
                          "and unload it at once.",
                          hip_api("hipModuleLoad") + hip_api("hipSetDevice"))) {
  on_threads(thread_count(), [](int) { expect_samples_run(Module(kSamples)); });
}

}  // namespace
}  // namespace hipcts
