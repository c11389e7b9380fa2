#include "sim/machine/log.h"

#include <cstdio>
#include <string>

namespace hipsim {

void log_line(std::string_view line) {
  constexpr std::string_view kPrefix = "hipsim: ";
  std::string text(kPrefix);
  for (const char next : line) {
    text += next;
    if (next == '\n') text += kPrefix;
  }
  std::fputs((text + '\n').c_str(), stderr);
}

}  // namespace hipsim
