#pragma once

#include <string>
#include <vector>

#include "runner/results/causes.h"

namespace runner {

// The unexpected results, cause by cause. Where there are many, only the first of each are shown.
std::string surprises_of(const std::vector<Cause>& causes);

// A line for each of the first few causes, or "" if no two results share one.
std::string leading_causes(const std::vector<Cause>& causes);

}  // namespace runner
