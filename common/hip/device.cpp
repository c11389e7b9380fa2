#include "common/hip/device.h"

#include <fmt/format.h>

#include "common/hip/status.h"
#include "common/platform/platform.h"
#include "common/program/outcome.h"
#include "common/program/settings.h"

namespace hipcts {

void select_test_device() { REQUIRE_HIP(hipSetDevice(settings().device)); }

int device_count() {
  int count = 0;
  REQUIRE_HIP(hipGetDeviceCount(&count));
  return count;
}

const hipDeviceProp_t& device_properties() {
  static const hipDeviceProp_t properties = [] {
    hipDeviceProp_t queried{};
    REQUIRE_HIP(hipGetDeviceProperties(&queried, settings().device));
    return queried;
  }();
  return properties;
}

int device_attribute(hipDeviceAttribute_t attribute) {
  int value = 0;
  REQUIRE_HIP(hipDeviceGetAttribute(&value, attribute, settings().device));
  return value;
}

std::string device_architecture() {
  const std::string target = target_name(device_properties());
  return target.substr(0, target.find(':'));
}

void require_capability(bool present, std::string_view capability) {
  if (!present) throw Skip(fmt::format("needs {}", capability));
}

bool has_managed_memory() { return device_attribute(hipDeviceAttributeManagedMemory) != 0; }

void require_managed_memory() { require_capability(has_managed_memory(), "managed memory"); }

void require_cooperative_launch() {
  require_capability(device_properties().cooperativeLaunch != 0, "cooperative launch");
}

void synchronize() { REQUIRE_HIP(hipDeviceSynchronize()); }

}  // namespace hipcts
