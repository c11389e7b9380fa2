#include "common/hip/host_link.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "common/hip/device.h"
#include "common/hip/driver_gpus.h"
#include "common/platform/platform.h"

namespace hipcts {
namespace {

std::optional<DriverGpu> as_the_driver_sees_it() {
  const hipDeviceProp_t& device = device_properties();
  for (const DriverGpu& gpu : gpus_of_driver()) {
    if (static_cast<int>(gpu.pci_domain) == device.pciDomainID &&
        static_cast<int>(gpu.pci_bus) == device.pciBusID) {
      return gpu;
    }
  }
  return std::nullopt;
}

}  // namespace

bool link_carries_atomics() {
  if (kNvidia || runtime_version().major >= 6) {
    return device_attribute(hipDeviceAttributeHostNativeAtomicSupported) != 0;
  }
  // HIP 5 can't be asked.
  static const auto gpu = as_the_driver_sees_it();
  return !gpu || gpu->atomics_reach_host;
}

bool has_atomics_on_host_memory() { return kNvidia || link_carries_atomics(); }

void require_hostcall() {
  require_capability(kNvidia || link_carries_atomics(), "PCIe atomics, for hostcall");
}

bool reaches_storage() {
  static const auto gpu = kAmd ? as_the_driver_sees_it() : std::nullopt;
  return gpu && gpu->reaches_storage;
}

bool shares_host_memory() {
  if (device_properties().integrated != 0) return true;
  // HIP 6.1 and earlier do not report these as integrated.
  constexpr std::array<std::string_view, 10> kApus{"gfx902",  "gfx909",  "gfx90c",  "gfx1013",
                                                   "gfx1033", "gfx1035", "gfx1036", "gfx1103",
                                                   "gfx1150", "gfx1151"};
  static const auto gpu = kAmd ? as_the_driver_sees_it() : std::nullopt;
  return gpu && std::ranges::count(kApus, gpu->real.name()) != 0;
}

}  // namespace hipcts
