#pragma once

#include <string>

#include "common/program/catalog.h"
#include "common/program/program.h"

namespace hipcts {

// Starts this program again for one test, and makes its result that of the running test.
void run_in_fresh_process(const TestCase& test);

// The other end of that. Returns the exit status.
int serve_fresh_test(const std::string& full_name, const Fixture& fixture);

}  // namespace hipcts
