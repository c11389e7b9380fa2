#pragma once

#include <string>
#include <vector>

#include "runner/expectations/expectation.h"

namespace runner {

// Throws InvalidRun with the file, the line and the cause.
std::vector<Expectation> read_expectations(const std::string& path);

}  // namespace runner
