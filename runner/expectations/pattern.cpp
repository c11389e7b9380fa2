#include "runner/expectations/pattern.h"

#include <fmt/format.h>
#include <regex.h>

#include <array>
#include <cctype>

#include "runner/support/error.h"
#include "runner/support/text.h"

namespace runner {
namespace {

// "area/file.cpp:12: Failed\n" moves with every edit of the test, and says nothing.
std::string without_place(std::string failure) {
  if (pattern_occurs("\\`[^ :]+:[0-9]+: ", failure)) failure.erase(0, failure.find(": ") + 2);
  return failure.starts_with("Failed\n") ? failure.substr(failure.find('\n') + 1) : failure;
}

}  // namespace

bool pattern_occurs(const std::string& pattern, const std::string& text) {
  if (replace_all(pattern, "\\\\", "").find("\\d") != std::string::npos) {
    throw InvalidRun(fmt::format("bad pattern '{}': write [0-9] for \\d", pattern));
  }
  regex_t compiled;
  if (const int error =
          regcomp(&compiled, pattern.c_str(), REG_EXTENDED | REG_NEWLINE | REG_NOSUB)) {
    std::array<char, 200> cause{};
    regerror(error, &compiled, cause.data(), cause.size());
    throw InvalidRun(fmt::format("bad pattern '{}': {}", pattern, cause.data()));
  }
  const bool found = regexec(&compiled, text.c_str(), 0, nullptr, 0) == 0;
  regfree(&compiled);
  return found;
}

std::string pattern_for(const std::string& failure) {
  constexpr std::size_t kMaxLength = 160;
  constexpr std::size_t kMaxLines = 2;
  Strings lines = split(without_place(failure.substr(0, 2 * kMaxLength)), '\n');
  if (lines.size() > kMaxLines) lines.resize(kMaxLines);
  const std::string start = join(lines, "\n").substr(0, kMaxLength);

  std::string pattern;
  bool in_name = false;
  bool in_number = false;
  for (const unsigned char c : start) {
    if (c > '~') break;  // The cut may have split a character.
    const bool is_word = std::isalnum(c) || c == '_';
    if (in_number && (std::isalnum(c) || c == '.')) continue;
    in_number = std::isdigit(c) && !in_name;
    in_name = is_word && !in_number;
    if (in_number) {
      pattern += "[0-9][[:alnum:].]*";
      continue;
    }
    if (std::string_view("\\^$.|?*+()[]{}").find(c) != std::string_view::npos) pattern += '\\';
    pattern += static_cast<char>(c);
  }
  return pattern.empty() ? "^" : pattern;
}

}  // namespace runner
