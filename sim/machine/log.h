#pragma once

#include <string_view>

namespace hipsim {

// Prints each line behind "hipsim: " on standard error, all at once. Does not throw if that is
// closed or full.
void log_line(std::string_view line);

}  // namespace hipsim
