#pragma once

#include <string>

namespace runner {

// Whether a POSIX extended regular expression is found in `text`. Throws InvalidRun for a bad one.
bool pattern_occurs(const std::string& pattern, const std::string& text);

// A pattern for the first lines of a failure, without its place and with any numbers.
std::string pattern_for(const std::string& failure);

}  // namespace runner
