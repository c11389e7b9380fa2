#pragma once

#include <string>
#include <vector>

#include "common/program/child_program.h"

namespace hipcts {

// Changes to the run's environment: "NAME=value" sets a variable, and "NAME" removes it.
using EnvironmentChanges = std::vector<std::string>;

// Runs the file `command[0]` so that it finds the HIP runtime that this program has loaded.
// Throws HarnessError if it does not start.
ChildRun run_with_runtime(const std::vector<std::string>& command,
                          const EnvironmentChanges& changes = {});

}  // namespace hipcts
