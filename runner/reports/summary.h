#pragma once

#include <string>

#include "runner/results/results.h"

namespace runner {

// Each surprise with its replay command, then the stack, the counts and both verdicts.
std::string summary_of(const Results& results);

std::string where_files_are(const std::string& folder);

// How to go on from unexpected failures, or "" if there are none.
std::string advice_on_failures(const Results& results, const std::string& folder,
                               bool stack_is_known);

}  // namespace runner
