#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/machine/settings.h"

namespace hipsim {

// The files in sysfs through which the driver describes the machine. Node 0 is the CPU.
class Topology {
 public:
  static constexpr std::string_view kRoot = "/sys/devices/virtual/kfd/kfd/topology";

  explicit Topology(const Settings& settings);

  // Null if there is no such file.
  const std::string* file(std::string_view path) const;
  // Empty if there is no such directory.
  std::vector<std::string> directory(std::string_view path) const;

 private:
  std::map<std::string, std::string, std::less<>> files_;
};

}  // namespace hipsim
