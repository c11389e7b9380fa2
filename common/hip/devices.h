#pragma once

#include <hip/hip_runtime_api.h>

#include <vector>

namespace hipcts {

int current_device();

// The run's device and all others of its model, in HIP's order. Tests run work on no other: an
// integrated GPU beside a discrete one has other limits, and may not be supported at all.
const std::vector<int>& like_devices();

// One of those, other than the run's. Skips the test if there is none.
int other_device();
// The same device. Skips the test unless the run's device can be given access to its memory.
int accessible_peer();

// The run's device may reach that peer's memory until the end of the scope.
class PeerAccess {
 public:
  PeerAccess();
  PeerAccess(const PeerAccess&) = delete;
  PeerAccess& operator=(const PeerAccess&) = delete;
  ~PeerAccess();

 private:
  int peer_ = accessible_peer();
};

// Makes a device current on this thread until the end of the scope.
class OnDevice {
 public:
  explicit OnDevice(int device);
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice();

 private:
  int previous_;
};

// A T, such as a Stream or a Buffer, that is made while `device` is current.
template <typename T, typename... Arguments>
T made_on(int device, const Arguments&... arguments) {
  const OnDevice on(device);
  return T(arguments...);
}

}  // namespace hipcts
