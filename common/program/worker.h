#pragma once

#include <string>

#include "common/program/program.h"

namespace hipcts {

// Obeys hipcts-run until it says to quit. Returns the exit status.
int serve_runner(const std::string& token, const Fixture& fixture);

}  // namespace hipcts
