#pragma once

#include "common/program/program.h"

namespace hipcts {

// Selects the device before each test. After it, fails the test for a leftover error or for work
// that does not finish. Without a usable device every test fails, with the likely cause.
Fixture hip_fixture();

}  // namespace hipcts
