#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/program/program.h"

namespace hipcts {

using Fields = std::vector<std::pair<std::string, std::string>>;

// Probes the device, and adds what Linux knows of the stack. Facts that come in groups are named
// "firmware.NAME" and "library.PATH" (whose value is the build id).
Fields describe_stack(const Fixture& fixture);

// Adds "environment.NAME" for each variable that may steer the stack. Some may be secrets, so these
// are only for the runner, which hides them.
void add_environment(Fields& fields);

// Digests of the program and of the device code that it loads.
Fields describe_suite(const Fixture& fixture);

}  // namespace hipcts
