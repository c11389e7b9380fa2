#pragma once

#include "tests/math/function.h"

namespace hipcts::math {

// Adds every test that a row of the table calls for.
void add_tests_of(const Forms& forms);

}  // namespace hipcts::math
