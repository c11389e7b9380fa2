#include "sim/machine/log.h"

#include <fmt/core.h>

#include <cstdio>

namespace hipsim {

void log_line(std::string_view line) {
  std::fputs(fmt::format("hipsim: {}\n", line).c_str(), stderr);
}

}  // namespace hipsim
