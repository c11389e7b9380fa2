#pragma once

#include <string>
#include <vector>

#include "runner/support/text.h"

namespace runner {

// Applies to the functions that have one of the names, or are declared in one of the headers.
struct CoverageRule {
  Strings names;    // globs, with namespaces
  Strings headers;  // globs, without folders
  std::string reason;
};

// The contents of coverage.toml.
struct CoverageRules {
  Strings runtime_headers;  // the others hold device functions
  std::vector<CoverageRule> not_api;
  std::vector<CoverageRule> untested;
};

// Throws InvalidRun with the file, the line and the cause.
CoverageRules read_coverage_rules(const std::string& path);

// The reason of the first rule that applies, or "".
std::string reason_among(const std::vector<CoverageRule>& rules, const std::string& name,
                         const std::string& header);

}  // namespace runner
