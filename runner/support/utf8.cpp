#include "runner/support/utf8.h"

#include <nlohmann/json.hpp>

namespace runner {

std::string valid_utf8(const std::string& bytes) {
  using Json = nlohmann::ordered_json;
  return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace))
      .get<std::string>();
}

}  // namespace runner
