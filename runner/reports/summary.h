#pragma once

#include <string>

#include "runner/results/results.h"

namespace runner {

// The surprises by cause, then the stack, the counts, the defects and both verdicts.
std::string summary_of(const Results& results);

// And how to list the defects in them.
std::string where_files_are(const Results& results, const std::string& folder);

// How to run the unexpected results again and report them, or "" if there are none.
std::string advice_on_rerunning(const Results& results, const std::string& folder);

// How to come to expect the unexpected failures, or "" if there are none.
std::string advice_on_failures(const Results& results, const std::string& folder,
                               bool stack_is_known);

}  // namespace runner
