#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace runner {

using Strings = std::vector<std::string>;
using Names = std::set<std::string>;

// Any bytes as UTF-8 that is harmless on a terminal and legal in XML.
std::string printable(std::string text);

// Keeps the start and the end of a stream of any length.
class ClippedText {
 public:
  explicit ClippedText(std::size_t limit) : half_(limit / 2) {}

  void append(std::string_view text);
  std::string str() const;

 private:
  std::size_t half_;
  std::size_t total_ = 0;
  std::string head_;
  std::string tail_;
};

std::string clipped(std::string_view text, std::size_t limit);

Strings split(std::string_view text, char separator);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string lowercase(std::string text);
std::string capitalised(std::string text);
bool contains(const Strings& list, const std::string& item);

// The first `max_lines` lines, each behind `indent` and ended by a newline.
std::string indented(std::string_view text, std::string_view indent, std::size_t max_lines);

// Ends in "..." if it is longer than `width`.
std::string first_line_of(std::string_view text, std::size_t width);
std::string last_lines_of(std::string_view text, std::size_t count);

// "a, b and 3 more"
std::string first_of(Strings items, std::size_t count);

// A line with its value in a column, or nothing for an empty value.
std::string labelled(std::string_view label, const std::string& value);

// "1 test", "2 tests"
std::string counted(std::size_t count, std::string_view noun);

// Whether any of the globs (with * and ?) matches the whole name.
bool matches_any(const Strings& globs, const std::string& name);

// Those of `names` that any of the globs matches. Only names that start as a glob does are tried.
Strings matching_names(const Strings& globs, const Names& names);

// A line that a POSIX shell reads back as exactly these words.
std::string shell_line(const Strings& words);

// 16 hexadecimal digits that show a change by accident, not one by design.
std::string digest_of(std::string_view text);

// Writes to standard output. A closed or full output does not stop a run.
void say(std::string_view text);

}  // namespace runner
