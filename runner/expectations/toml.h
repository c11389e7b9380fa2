#pragma once

#include <string>
#include <vector>

#include "runner/expectations/expectation.h"

namespace runner {

struct ExpectationFile {
  std::vector<Expectation> entries;
  std::vector<StackCondition> seen;
};

// Throws InvalidRun with the file, the line and the cause.
ExpectationFile read_expectations(const std::string& path);

}  // namespace runner
