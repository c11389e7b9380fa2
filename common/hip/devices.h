#pragma once

#include <hip/hip_runtime_api.h>

namespace hipcts {

int current_device();

// A device other than the run's. Skips the test if there is none.
int other_device();
// The same device. Skips the test unless the run's device can be given access to its memory.
int accessible_peer();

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
