#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/machine/settings.h"

namespace hipsim {

// The files in sysfs through which the driver describes itself and the machine. Node 0 is the CPU.
class Topology {
 public:
  explicit Topology(const Settings& settings);

  // Null if there is no such file.
  const std::string* file(std::string_view path) const;
  std::optional<std::vector<std::string>> directory(std::string_view path) const;

 private:
  // A path that ends with a slash is an empty directory.
  std::map<std::string, std::string, std::less<>> files_;
};

}  // namespace hipsim
