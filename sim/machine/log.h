#pragma once

#include <string_view>

namespace hipsim {

// Prints "hipsim: <line>" on standard error. Does not throw if that is closed or full.
void log_line(std::string_view line);

}  // namespace hipsim
