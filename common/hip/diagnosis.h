#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Explains, without HIP, why there is no usable AMD GPU.
namespace hipcts {

struct DriverFiles {
  std::filesystem::path kfd = "/dev/kfd";
  std::filesystem::path nodes = "/sys/devices/virtual/kfd/kfd/topology/nodes";
  std::filesystem::path render_nodes = "/dev/dri";
};

std::string likely_cause_of_no_device(const DriverFiles& files = {});

// Asked before HIP starts, because HIP 5 aborts on a program that has no code for its GPU.
std::optional<std::string> architecture_mismatch(std::string_view built_architectures,
                                                 const DriverFiles& files = {});

}  // namespace hipcts
