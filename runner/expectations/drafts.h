#pragma once

#include <string>

#include "runner/results/results.h"

namespace runner {

// Entries for the unexpected failures of a run, for someone to review. Empty if it has none.
std::string drafts_toml(const Results& results);

// Whether the text is just as drafts_toml() gave it.
bool are_unedited_drafts(const std::string& text);

}  // namespace runner
