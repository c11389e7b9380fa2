#pragma once

#include <source_location>
#include <string>
#include <vector>

#include "common/hip/with_runtime.h"

namespace hipcts {

// Runs kernels/process/programs/<command[0]> on the run's device and runtime, and returns its
// output. Ends the test unless the program ends with its status for success.
std::string require_program_succeeds(std::vector<std::string> command,
                                     const EnvironmentChanges& changes = {},
                                     std::source_location where = std::source_location::current());

}  // namespace hipcts
