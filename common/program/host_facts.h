#pragma once

#include <string>
#include <utility>
#include <vector>

#include "common/program/program.h"

namespace hipcts {

using Fields = std::vector<std::pair<std::string, std::string>>;

// Probes the device, and adds what Linux knows of the stack. Facts that come in groups are named
// "firmware.NAME", "environment.NAME" and "library.PATH" (whose value is the build id).
Fields describe_stack(const Fixture& fixture);

}  // namespace hipcts
