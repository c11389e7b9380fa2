#pragma once

#include <string>

#include "runner/results/results.h"

namespace runner {

// What report.html needs beside the results, as JSON: the run's name, its causes, and its defects
// worst first.
std::string overview_json(const Results& results, const std::string& name);

}  // namespace runner
