#pragma once

#include <string>

#include "common/program/catalog.h"

namespace hipcts {

// A shell command that runs the test again, on the same stack and with the same settings.
std::string replay_command(const TestCase& test);

}  // namespace hipcts
