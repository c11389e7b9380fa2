#pragma once

#include <vector>

#include "tests/matrix/waves.h"

namespace hipcts::matrix {

// D has exactly the values that the CPU gets, except that either zero will do.
void expect_products(const std::vector<Wave>& waves);

// Of each register with a 16-bit element of D, the other half is as it was in C.
void expect_other_halves_kept(const std::vector<Wave>& waves);

}  // namespace hipcts::matrix
