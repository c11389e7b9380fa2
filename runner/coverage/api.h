#pragma once

#include <map>
#include <string>

#include "runner/coverage/rules.h"

namespace runner {

struct ApiFunction {
  std::string header;  // the first that declares it
  bool of_runtime = false;
  bool deprecated = false;  // in every overload
};

// The functions that HIP's headers offer.
struct Api {
  std::string version;
  std::map<std::string, ApiFunction> functions;
  std::map<std::string, std::string> excluded;  // why each of the other names is not API
};

// Each folder holds hip/, clang's HIP headers, or both. Throws InvalidRun if either is missing.
Api read_api(const Strings& folders, const CoverageRules& rules);

}  // namespace runner
