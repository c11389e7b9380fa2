// What the harness makes of the machine that it is on. machines_test.cpp reads the output.
#include <dlfcn.h>
#include <fmt/ranges.h>

#include "common/check/usable.h"
#include "common/harness.h"
#include "common/hip/devices.h"
#include "common/hip/host_link.h"
#include "common/hip/memory_capabilities.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(Machine, Describe) {
  expect_stream_works();
  const hipDeviceProp_t& device = device_properties();
  fmt::print("{}, like devices [{}] of {}, {} multiprocessors, integrated {}, {} MiB\n",
             device_architecture(), fmt::join(like_devices(), " "), device_count(),
             device.multiProcessorCount, device.integrated, device.totalGlobalMem / kMiB);
}

CONFORMANCE_TEST(Machine, InAFreshProcess, fresh_process()) {
  select_test_device();
  expect_stream_works();
}

CONFORMANCE_TEST(Machine, SecondDevice) {
  const OnDevice on(other_device());
  expect_stream_works();
}

CONFORMANCE_TEST(Machine, Hostcall) { require_hostcall(); }

CONFORMANCE_TEST(Machine, HalfOfTheMemory) {
  require_free_memory(device_properties().totalGlobalMem / 2);
}

// Whether it can be shared depends on the release.
CONFORMANCE_TEST(Machine, ExportsMemory) {
  const DeviceMemory memory = allocate_device_memory(kMiB);
  hipIpcMemHandle_t handle{};
  std::ignore = hipIpcGetMemHandle(&handle, memory);
  std::ignore = hipGetLastError();
}

CONFORMANCE_TEST(Machine, CallsLibdrm) {
  void* const function = dlsym(RTLD_DEFAULT, "amdgpu_bo_cpu_unmap");
  ASSERT_NE(function, nullptr);
  reinterpret_cast<int (*)(void*)>(function)(nullptr);
}

}  // namespace
}  // namespace hipcts
