#include "runner/support/pattern.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "runner/support/error.h"
#include "runner/support/text.h"

namespace runner {
namespace {

[[noreturn]] void refuse_pattern(const std::string& pattern, std::string_view cause) {
  throw InvalidRun(fmt::format("bad pattern '{}': {}", clipped(pattern, 400), clipped(cause, 400)));
}

// Moves "[...]" from `rest` to `out`. In POSIX a backslash is no escape there, and "[^" never
// matches a newline.
void translate_brackets(std::string_view& rest, std::string& out) {
  const bool is_negated = rest.starts_with("[^");
  out += is_negated ? "[^\\n" : "[";
  rest.remove_prefix(is_negated ? 2 : 1);
  for (bool is_first = true; !rest.empty() && (is_first || rest.front() != ']'); is_first = false) {
    std::size_t length = 1;
    if (rest.starts_with("[:")) {
      length = std::min(rest.find(":]"), rest.size() - 2) + 2;
    } else if (rest.front() == '\\' || (is_first && (rest.front() == ']' || rest.front() == '-'))) {
      out += '\\';
    }
    out += rest.substr(0, length);
    rest.remove_prefix(length);
  }
}

std::string translate_escape(char letter, const std::string& pattern) {
  if (letter == 'd') refuse_pattern(pattern, "write [0-9] for \\d");
  if (letter >= '1' && letter <= '9') {
    refuse_pattern(pattern, "back-references are not part of extended regular expressions");
  }
  if (letter == '<' || letter == '>') return "\\b";
  if (letter == '`') return "\\A";
  if (letter == '\'') return "\\z";
  if (std::string_view("wWsSbB").find(letter) != std::string_view::npos) return {'\\', letter};
  return RE2::QuoteMeta(std::string(1, letter));
}

std::string in_syntax_of_re2(const std::string& pattern) {
  std::string out = "(?m)";
  int open_groups = 0;
  for (std::string_view rest = pattern; !rest.empty();) {
    if (rest.front() == '[') {
      translate_brackets(rest, out);
    } else if (rest.front() == '\\' && rest.size() > 1) {
      out += translate_escape(rest[1], pattern);
      rest.remove_prefix(2);
    } else {
      // POSIX takes a lone ")" for itself, and RE2 takes "{,3}" for itself.
      if (rest.front() == '(') ++open_groups;
      if (rest.front() == ')' && open_groups == 0) out += '\\';
      if (rest.front() == ')' && open_groups > 0) --open_groups;
      out += rest.starts_with("{,") ? "{0" : rest.substr(0, 1);
      rest.remove_prefix(1);
    }
  }
  return out;
}

}  // namespace

Pattern::Pattern(std::string source) : source_(std::move(source)) {
  if (source_.empty()) return;
  RE2::Options options;
  options.set_encoding(RE2::Options::EncodingLatin1);
  options.set_never_capture(true);
  options.set_log_errors(false);
  compiled_ = std::make_shared<const RE2>(in_syntax_of_re2(source_), options);
  if (!compiled_->ok()) refuse_pattern(source_, compiled_->error());
}

bool Pattern::occurs_in(std::string_view text) const {
  return !compiled_ ||
         compiled_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::string_view Pattern::first_in(std::string_view text) const {
  re2::StringPiece match;
  if (compiled_)
    compiled_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, &match, 1);
  return {match.data(), match.size()};
}

}  // namespace runner
