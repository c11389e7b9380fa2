#pragma once

#include <optional>
#include <string>
#include <vector>

// The driver's files in /sys and /proc. Each function is empty for a path that is the host's.
namespace hipsim {

// As open().
std::optional<int> open_driver_file(const char* path, int flags);

std::optional<std::vector<std::string>> list_driver_directory(const char* path);

// A path of the host that is of the same kind and as accessible, or as missing. For the host's own
// paths it is the same.
const char* stand_in_for(const char* path);

}  // namespace hipsim
