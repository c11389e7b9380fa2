#pragma once

#include <unistd.h>

#include <cstdlib>
#include <string>

namespace runner {

inline bool writes_to_terminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && terminal != nullptr && std::string(terminal) != "dumb";
}

enum class Color { red = 31, green = 32, yellow = 33 };

inline std::string colored(Color color, const std::string& text) {
  if (!writes_to_terminal() || std::getenv("NO_COLOR") != nullptr) return text;
  return "\x1b[1;" + std::to_string(static_cast<int>(color)) + "m" + text + "\x1b[0m";
}

}  // namespace runner
