#pragma once

#include <string>
#include <vector>

namespace runner {

// A ctest resource specification with one slot on each device.
std::string ctest_resources_json(const std::vector<int>& devices);

}  // namespace runner
