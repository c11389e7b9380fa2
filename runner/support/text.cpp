#include "runner/support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

#include "api/shell_word.h"
#include "runner/support/utf8.h"

namespace runner {
namespace {

// The length of the control character or non-character that starts `text`, or 0.
std::size_t unprintable_length(std::string_view text) {
  const auto byte = [text](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  if (byte(0) == '\n' || byte(0) == '\t') return 0;
  if (byte(0) < ' ' || byte(0) == 0x7f) return 1;
  if (byte(0) == 0xc2 && byte(1) < 0xa0) return 2;
  return text.starts_with("\uFFFE") || text.starts_with("\uFFFF") ? 3 : 0;
}

bool is_plain_ascii(const std::string& text) {
  for (const char *c = text.data(), *end = c + text.size(); c != end; ++c) {
    if ((*c < ' ' || *c > '~') && *c != '\n') return false;
  }
  return true;
}

}  // namespace

std::string printable(std::string text) {
  if (is_plain_ascii(text)) return text;
  text = replace_all(valid_utf8(text), "\r\n", "\n");
  std::string result;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = unprintable_length(rest);
    if (length == 0) result += rest.front();
    for (const unsigned char byte : rest.substr(0, length)) {
      result += fmt::format("\\x{:02x}", byte);
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

void ClippedText::append(std::string_view text) {
  total_ += text.size();
  const std::size_t for_head = std::min(text.size(), half_ - head_.size());
  head_ += text.substr(0, for_head);
  tail_ += text.substr(for_head);
  if (tail_.size() > half_) tail_.erase(0, tail_.size() - half_);
}

std::string ClippedText::str() const {
  const std::size_t dropped = total_ - head_.size() - tail_.size();
  if (dropped == 0) return head_ + tail_;
  return fmt::format("{}\n[{} bytes left out]\n{}", head_, dropped, tail_);
}

std::string clipped(std::string_view text, std::size_t limit) {
  ClippedText kept(limit);
  kept.append(text);
  return kept.str();
}

Strings split(std::string_view text, char separator) {
  Strings parts;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string join(const Strings& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  result += text;
  return result;
}

std::string lowercase(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string capitalised(std::string text) {
  if (!text.empty()) text[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(text[0])));
  return text;
}

bool contains(const Strings& list, const std::string& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

std::string indented(std::string_view text, std::string_view indent, std::size_t max_lines) {
  constexpr std::size_t kMaxWidth = 400;
  const Strings lines = split(text, '\n');
  std::string result;
  for (std::size_t i = 0; i < std::min(lines.size(), max_lines); ++i) {
    result.append(indent).append(printable(lines[i].substr(0, kMaxWidth)));
    result += lines[i].size() > kMaxWidth ? "...\n" : "\n";
  }
  if (lines.size() > max_lines) {
    result += fmt::format("{}[{}]\n", indent, counted(lines.size() - max_lines, "more line"));
  }
  return result;
}

std::string first_line_of(std::string_view text, std::size_t width) {
  const std::string line(text.substr(0, text.find('\n')));
  return line.size() <= width ? line : printable(line.substr(0, width - 3)) + "...";
}

std::string last_lines_of(std::string_view text, std::size_t count) {
  Strings lines = split(text, '\n');
  if (lines.size() > count) lines.erase(lines.begin(), lines.end() - static_cast<long>(count));
  return join(lines, "\n");
}

std::string first_of(Strings items, std::size_t count) {
  if (items.size() <= count) return join(items, ", ");
  const std::size_t more = items.size() - count;
  items.resize(count);
  return fmt::format("{} and {} more", join(items, ", "), more);
}

std::string labelled(std::string_view label, const std::string& value) {
  if (value.empty()) return "";
  return fmt::format("{:<13}{}\n", label, replace_all(value, "\n", "\n             "));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool matches_any(const Strings& globs, const std::string& name) {
  for (const std::string& glob : globs) {
    if (fnmatch(glob.c_str(), name.c_str(), FNM_NOESCAPE) == 0) return true;
  }
  return false;
}

Strings matching_names(const Strings& globs, const Names& names) {
  Names matches;
  for (const std::string& glob : globs) {
    const Strings just_this{glob};
    const std::string start = glob.substr(0, glob.find_first_of("*?["));
    for (auto name = names.lower_bound(start); name != names.end() && name->starts_with(start);
         ++name) {
      if (matches_any(just_this, *name)) matches.insert(*name);
    }
  }
  return {matches.begin(), matches.end()};
}

std::string shell_line(const Strings& words) {
  Strings quoted;
  for (const std::string& word : words) quoted.push_back(api::shell_word(word));
  return join(quoted, " ");
}

std::string digest_of(std::string_view text) {
  std::uint64_t fnv1a = 0xcbf29ce484222325;
  for (const unsigned char byte : text) fnv1a = (fnv1a ^ byte) * 0x100000001b3;
  return fmt::format("{:016x}", fnv1a);
}

void say(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace runner
