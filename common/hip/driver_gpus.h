#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

// What the amdgpu driver says of its GPUs, read without starting HIP.
namespace hipcts {

struct DriverFiles {
  std::filesystem::path kfd = "/dev/kfd";
  std::filesystem::path nodes = "/sys/devices/virtual/kfd/kfd/topology/nodes";
  std::filesystem::path render_nodes = "/dev/dri";
};

struct GfxVersion {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned stepping = 0;

  std::string name() const;  // "gfx90a"
  bool operator==(const GfxVersion&) const = default;
};

struct DriverGpu {
  GfxVersion real;
  GfxVersion posing_as;  // differs under HSA_OVERRIDE_GFX_VERSION
  int rocr_index = 0;    // its number in ROCR_VISIBLE_DEVICES
  int hip_index = 0;     // its number in HIP_VISIBLE_DEVICES
  std::string uuid;      // "gpu-0123456789abcdef"; empty if it has none
  std::uint64_t pci_domain = 0;
  std::uint64_t pci_bus = 0;
  std::uint64_t pci_chip_id = 0;
  std::uint64_t xccs = 0;  // 0 if the driver is too old to say
  bool atomics_reach_host = true;
  bool reaches_storage = false;
  std::filesystem::path render_node;
};

std::vector<DriverGpu> gpus_of_driver(const DriverFiles& files = {});

// Those that the environment leaves to HIP, in HIP's order. HIP also leaves out any that its
// release does not know. cmake/DetectArchitectures.cmake follows the same rules.
std::vector<DriverGpu> visible_gpus(const DriverFiles& files = {});

}  // namespace hipcts
