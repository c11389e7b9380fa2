#include "common/device/hold.h"
#include "common/device/steps.h"
#include "common/harness.h"
#include "tests/process/platform.h"
#include "tests/process/settings.h"

namespace hipcts {
namespace {

// A HeldStream would never be made here: its own launch is the call that waits.
void expect_launch_waits_for_its_kernel(hipStream_t stream, std::string_view stream_name) {
  const Buffer<kernels::HoldFlags> buffer(std::vector<kernels::HoldFlags>(1), MemoryKind::pinned);
  kernels::HoldFlags& flags = *buffer.host();
  const std::jthread releaser([&] {
    eventually([&] { return std::atomic_ref(flags.started).load() != 0; });
    // The time for a launch that does not wait to return.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    std::atomic_ref(flags.released).store(1);
  });
  launch(kernels::hold, {1, 1, 0, stream}, buffer.data());
  if (std::atomic_ref(flags.ended).load() == 0) {
    fail(fmt::format("a launch in {} returned before its kernel had ended", stream_name));
  }
}

void expect_launches_wait_for_their_kernels() {
  expect_launch_waits_for_its_kernel(nullptr, "the null stream");
  expect_launch_waits_for_its_kernel(Stream(hipStreamNonBlocking), "a non-blocking stream");
  expect_launch_waits_for_its_kernel(hipStreamPerThread, "hipStreamPerThread");
}

hipError_t launch_empty_kernel(hipStream_t stream) {
  return try_launch(kernels::triple_and_add, {1, 1, 0, stream}, nullptr, nullptr, 0, 0);
}

void expect_launch_waits_for_earlier_work() {
  REQUIRE_HIP(launch_empty_kernel(nullptr));
  const HeldStream held;
  held.expect_blocks("hipLaunchKernel", [&] { return launch_empty_kernel(held); });
}

void expect_launch_does_not_wait() {
  REQUIRE_HIP(launch_empty_kernel(nullptr));
  const HeldStream held;
  held.expect_does_not_block("hipLaunchKernel", [&] { return launch_empty_kernel(held); });
}

// Whether it waits before or after it is enqueued, a copy cannot return while its stream is held.
void expect_copies_wait() {
  constexpr std::size_t kSize = 64 << 10;
  const Buffer<char> pinned(kSize, MemoryKind::pinned);
  const Buffer<char> device(kSize);
  const Buffer<char> other(kSize);
  const auto check = [](std::string_view name, void* to, const void* from, hipMemcpyKind kind) {
    const HeldStream held;
    held.expect_blocks(name, [&] { return hipMemcpyAsync(to, from, kSize, kind, held); });
  };
  check("hipMemcpyAsync to the device", device.data(), pinned.host(), hipMemcpyHostToDevice);
  check("hipMemcpyAsync on the device", other.data(), device.data(), hipMemcpyDeviceToDevice);
  check("hipMemcpyAsync to the host", pinned.host(), other.data(), hipMemcpyDeviceToHost);
}

struct SerializeRow {
  RowName name;
  const char* variable;
  const char* value;
  const char* function;
  const char* effect;
  void (*check)();
  Level level = Level::standard;
};

const SerializeRow kSerializations[] = {
    {"KernelWaitsBeforeEnqueue", "AMD_SERIALIZE_KERNEL", "1", "hipLaunchKernel",
     "the earlier work of its stream", expect_launch_waits_for_earlier_work},
    {"KernelWaitsAfterEnqueue", "AMD_SERIALIZE_KERNEL", "2", "hipLaunchKernel", "its kernel",
     expect_launches_wait_for_their_kernels, Level::exhaustive},
    {"KernelWaitsBeforeAndAfter", "AMD_SERIALIZE_KERNEL", "3", "hipLaunchKernel", "its kernel",
     expect_launches_wait_for_their_kernels},
    {"CopyWaitsBeforeEnqueue", "AMD_SERIALIZE_COPY", "1", "hipMemcpyAsync",
     "the earlier work of its stream", expect_copies_wait, Level::exhaustive},
    {"CopyWaitsAfterEnqueue", "AMD_SERIALIZE_COPY", "2", "hipMemcpyAsync", "its copy",
     expect_copies_wait, Level::exhaustive},
    {"CopyWaitsBeforeAndAfter", "AMD_SERIALIZE_COPY", "3", "hipMemcpyAsync", "its copy",
     expect_copies_wait},
};

CONFORMANCE_TABLE(Serializations) {
  for (const SerializeRow& row : kSerializations) {
    add_test("Serialize", row.name,
             {covers(row.function), from_row(row.name),
              promises(fmt::format("With {}={}, {} waits for {}.", row.variable, row.value,
                                   row.function, row.effect),
                       variables_page("Debug variables")),
              fresh_process(), from_level(row.level)},
             [&row] {
               require_amd(row.variable);
               start_hip_with(row.variable, row.value);
               row.check();
             });
  }
}

CONFORMANCE_TEST(LaunchBlocking, OneMakesALaunchWaitForItsKernel, covers("hipLaunchKernel"),
                 promises("With HIP_LAUNCH_BLOCKING=1, a launch returns once its kernel has ended.",
                          variables_page("Debug variables") +
                              cuda_guide("CUDA Environment Variables")),
                 fresh_process(), from_level(Level::standard)) {
  start_hip_with(kLaunchBlockingVariable, "1");
  if (kAmd) require_setting(kLaunchBlockingVariable, {6, 1});
  expect_launches_wait_for_their_kernels();
}

CONFORMANCE_TEST(LaunchBlocking, ZeroLeavesALaunchAsynchronous, covers("hipLaunchKernel"),
                 promises("With HIP_LAUNCH_BLOCKING=0, a launch waits for no kernel.",
                          variables_page("Debug variables")),
                 fresh_process(), from_level(Level::exhaustive)) {
  start_hip_with(kLaunchBlockingVariable, "0");
  expect_launch_does_not_wait();
}

}  // namespace
}  // namespace hipcts
