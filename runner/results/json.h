#pragma once

#include <string>
#include <string_view>

#include "runner/results/results.h"

namespace runner {

// A results file is its opening, one line for each test with commas between, and this.
inline constexpr std::string_view kResultsClosing = "\n]}\n";

std::string to_json(const TestResult& test);

// A run in progress leaves out the counts and verdicts, which would soon be out of date.
std::string to_json(const Results& results, bool with_verdicts);

// Throws InvalidRun with the file and the cause. Every string in the result is printable.
Results read_results(const std::string& path);

}  // namespace runner
