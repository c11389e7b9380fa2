#include "common/hip/devices.h"

#include "common/hip/device.h"
#include "common/hip/status.h"
#include "common/program/settings.h"

namespace hipcts {

int current_device() {
  int device = -1;
  REQUIRE_HIP(hipGetDevice(&device));
  return device;
}

int other_device() {
  require_capability(device_count() > 1, "a second device");
  return (settings().device + 1) % device_count();
}

int accessible_peer() {
  const int other = other_device();
  int accessible = 0;
  REQUIRE_HIP(hipDeviceCanAccessPeer(&accessible, settings().device, other));
  require_capability(accessible == 1, "peer access");
  return other;
}

OnDevice::OnDevice(int device) : previous_(current_device()) { REQUIRE_HIP(hipSetDevice(device)); }

OnDevice::~OnDevice() {
  expect_no_leftover_error();
  expect_success(hipSetDevice(previous_), "going back to the previous device");
}

}  // namespace hipcts
