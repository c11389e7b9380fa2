#pragma once

#include <string>
#include <vector>

#include "runner/expectations/expectation.h"

namespace runner {

// All entries as a Markdown page, which opens on the harmful defects of the newest release.
std::string defects_page(const std::vector<Expectation>& entries);

}  // namespace runner
