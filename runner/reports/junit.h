#pragma once

#include <string>

#include "runner/results/results.h"

namespace runner {

// Shows the regression verdict: a known defect is skipped, and an incomplete run is an error.
std::string to_junit(const Results& results);

}  // namespace runner
