#pragma once

#include <string>

namespace runner {

// Replaces what is not UTF-8 by U+FFFD.
std::string valid_utf8(const std::string& bytes);

}  // namespace runner
