#pragma once

#include <string>
#include <vector>

#include "runner/expectations/expectation.h"

namespace runner {

// Throws InvalidRun with the file, the line and the cause.
std::vector<Expectation> read_expectations(const std::string& path);

// Writes the fields that draft_expectations() fills.
std::string drafts_to_toml(const std::vector<Expectation>& drafts);

}  // namespace runner
