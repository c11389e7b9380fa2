#pragma once

#include <hip/hip_runtime_api.h>

#include <string>
#include <string_view>

namespace hipcts {

// Makes the run's device current on this thread. The fixture does so for every test except those
// marked fresh_process(), which call it once they no longer need HIP untouched.
void select_test_device();

int device_count();

// These describe the run's device.
const hipDeviceProp_t& device_properties();
int device_attribute(hipDeviceAttribute_t attribute);
std::string device_architecture();  // "gfx90a", without target features

// Skips the test unless `present`, with the reason "needs <capability>".
void require_capability(bool present, std::string_view capability);

bool has_managed_memory();
void require_managed_memory();
void require_cooperative_launch();

// Waits for all work on the current device, and ends the test if any of it failed.
void synchronize();

}  // namespace hipcts
