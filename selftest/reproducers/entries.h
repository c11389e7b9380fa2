#pragma once

#include <string>
#include <vector>

#include "runner/expectations/expectation.h"

namespace reproducers {

// A line for each thing that the entries of `folder`, or their reproducers, lack. Compiles nothing.
runner::Strings gaps_in(const std::vector<runner::Expectation>& entries, const std::string& folder);

}  // namespace reproducers
