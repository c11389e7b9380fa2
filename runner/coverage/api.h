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
  std::string errors;  // the compiler's, while it read the headers
  std::map<std::string, ApiFunction> functions{};
  std::map<std::string, std::string> excluded{};  // why each of the other names is not API
};

// Each folder holds hip/, clang's HIP headers, or both, and hipcc reads them. With no folders,
// gives what it read when the suite was built. Throws InvalidRun.
Api read_api(const Strings& folders, const CoverageRules& rules);

}  // namespace runner
