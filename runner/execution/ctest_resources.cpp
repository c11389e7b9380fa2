#include "runner/execution/ctest_resources.h"

#include <nlohmann/json.hpp>

namespace runner {

std::string ctest_resources_json(const std::vector<int>& devices) {
  nlohmann::ordered_json json;
  json["version"]["major"] = 1;
  json["version"]["minor"] = 0;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    json["local"][0]["gpus"][i]["id"] = std::to_string(devices[i]);
  }
  return json.dump(1) + "\n";
}

}  // namespace runner
