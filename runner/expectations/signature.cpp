#include "runner/expectations/signature.h"

#include <cctype>

#include "runner/support/pattern.h"

namespace runner {
namespace {

// "area/file.cpp:12: Failed\n" moves with every edit of the test, and says nothing.
std::string without_place(std::string failure) {
  static const Pattern kPlace("\\`[^ :]+:[0-9]+: ");
  failure.erase(0, kPlace.first_in(failure).size());
  return failure.starts_with("Failed\n") ? failure.substr(failure.find('\n') + 1) : failure;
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

}  // namespace

Strings signature_of(const Attempt& attempt) {
  if (attempt.outcome != Status::fail) return {pattern_for(attempt.cause)};
  Strings patterns;
  for (const FailedCheck& check : attempt.failures) {
    const std::string pattern = pattern_for(check.text);
    if (!contains(patterns, pattern)) patterns.push_back(pattern);
  }
  return patterns;
}

}  // namespace runner
