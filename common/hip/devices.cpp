#include "common/hip/devices.h"

#include <algorithm>
#include <string>
#include <tuple>

#include "common/hip/device.h"
#include "common/hip/status.h"
#include "common/platform/platform.h"
#include "common/program/settings.h"

namespace hipcts {

int current_device() {
  int device = -1;
  REQUIRE_HIP(hipGetDevice(&device));
  return device;
}

const std::vector<int>& like_devices() {
  // HSA_OVERRIDE_GFX_VERSION gives all one target, and older releases report none as integrated.
  const auto model = [](const hipDeviceProp_t& device) {
    return std::tuple(target_name(device), std::string(device.name), device.integrated,
                      device.multiProcessorCount);
  };
  static const std::vector<int> devices = [&] {
    std::vector<int> found;
    for (int device = 0; device < device_count(); ++device) {
      hipDeviceProp_t properties{};
      REQUIRE_HIP(hipGetDeviceProperties(&properties, device));
      if (model(properties) == model(device_properties())) found.push_back(device);
    }
    return found;
  }();
  return devices;
}

int other_device() {
  const std::vector<int>& devices = like_devices();
  require_capability(devices.size() > 1, "a second device of the same model");
  const auto next = std::ranges::upper_bound(devices, settings().device);
  return next == devices.end() ? devices.front() : *next;
}

int accessible_peer() {
  const int other = other_device();
  int accessible = 0;
  REQUIRE_HIP(hipDeviceCanAccessPeer(&accessible, settings().device, other));
  require_capability(accessible == 1, "peer access");
  return other;
}

PeerAccess::PeerAccess() { REQUIRE_HIP(hipDeviceEnablePeerAccess(peer_, 0)); }

PeerAccess::~PeerAccess() { EXPECT_HIP_SUCCESS(hipDeviceDisablePeerAccess(peer_)); }

OnDevice::OnDevice(int device) : previous_(current_device()) { REQUIRE_HIP(hipSetDevice(device)); }

OnDevice::~OnDevice() {
  expect_no_leftover_error();
  expect_success(hipSetDevice(previous_), "going back to the previous device");
}

}  // namespace hipcts
