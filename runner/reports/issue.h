#pragma once

#include <string>

#include "runner/results/findings.h"

// Reports in Markdown, to paste into an issue of the stack's makers.
namespace runner {

std::string issue_about(const Finding& finding, const Results& results);

// For a failure that no listed defect explains.
std::string issue_about(const TestResult& test, const Results& results);

}  // namespace runner
