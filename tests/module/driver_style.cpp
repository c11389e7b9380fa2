#include "common/harness.h"
#include "tests/module/samples.h"

namespace hipcts {
namespace {

CONFORMANCE_TEST(
    DriverStyle, InitThenLoadCopyAndLaunch,
    covers("hipInit", "hipDeviceGet", "hipMemcpyHtoD", "hipMemcpyDtoH"),
    promises("A process that starts with hipInit can load a module, copy both ways and launch.",
             hip_api("hipInit") + hip_api("hipMemcpyHtoD") + hip_api("hipMemcpyDtoH")),
    fresh_process()) {
  REQUIRE_HIP(hipInit(0));
  hipDevice_t device = -1;
  REQUIRE_HIP(hipDeviceGet(&device, settings().device));
  REQUIRE_HIP(hipSetDevice(device));
  const Module module(kSamples);

  constexpr unsigned kCount = 1001;
  auto words = random_values<std::uint32_t>(kCount);
  const Buffer<std::uint32_t> on_device(kCount);
  REQUIRE_HIP(hipMemcpyHtoD(to_deviceptr(on_device.data()), words.data(), on_device.size_bytes()));
  launch(module.function("add"), covering(kCount), on_device.data(), on_device.data(), 3U, kCount);
  const Buffer<std::uint32_t> on_host(kCount, MemoryKind::pageable);
  REQUIRE_HIP(hipMemcpyDtoH(on_host.host(), to_deviceptr(on_device.data()), on_host.size_bytes()));
  expect_mapped("word + 3", on_host.read(), [](std::uint32_t word) { return word + 3; }, words);
}

CONFORMANCE_TEST(
    DriverStyle, InitAgainKeepsModulesLoaded, covers("hipInit"),
    promises("hipInit succeeds when HIP is already running, and loaded modules still work.",
             document("no document; hipInit only chooses when HIP starts"))) {
  const Module module(kSamples);
  EXPECT_HIP_SUCCESS(hipInit(0));
  expect_samples_run(module);
}

CONFORMANCE_TEST(DriverStyle, InitRefusesFlags, covers("hipInit"),
                 promises("hipInit returns hipErrorInvalidValue for flags other than 0.",
                          hip_api("hipInit") + cuda_api("cuInit"))) {
  EXPECT_HIP_ERROR(hipInit(0x1000), hipErrorInvalidValue);
}

CONFORMANCE_TEST(DriverStyle, DeviceGetGivesEachOrdinalItsOwnHandle, covers("hipDeviceGet"),
                 promises("hipDeviceGet gives a different handle for each device.",
                          hip_api("hipDeviceGet"))) {
  std::vector<hipDevice_t> handles{poisoned<hipDevice_t>()};
  for (int ordinal = 0; ordinal < device_count(); ++ordinal) {
    auto device = poisoned<hipDevice_t>();
    EXPECT_HIP_SUCCESS(hipDeviceGet(&device, ordinal));
    EXPECT_EQ(std::ranges::count(handles, device), 0) << "ordinal " << ordinal;
    handles.push_back(device);
  }
}

CONFORMANCE_TEST(
    DriverStyle, DeviceGetRefusesOrdinalsOutOfRange, covers("hipDeviceGet"),
    promises("hipDeviceGet returns hipErrorInvalidDevice for -1 and for the device count.",
             hip_api("hipDeviceGet") + cuda_api("cuDeviceGet"))) {
  hipDevice_t device = 0;
  EXPECT_HIP_ERROR(hipDeviceGet(&device, -1), hipErrorInvalidDevice);
  EXPECT_HIP_ERROR(hipDeviceGet(&device, device_count()), hipErrorInvalidDevice);
}

}  // namespace
}  // namespace hipcts
