#pragma once

#include <source_location>

#include "common/check/numeric_table.h"

namespace hipcts {

// How many bits of arguments a sweep over all inputs has to count through. 0 if the row is not
// swept: lanes are independent, so each gets all of its values but not all of their combinations.
int swept_bits(const NumericRow& row);

// Runs the row's kernel, and reports each kind of case that differs:
//   __hltu(__half), NaN inputs: 38 of 76 results differ
void expect_row_holds(const NumericRow& row, std::source_location where);

}  // namespace hipcts
