#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace re2 {
class RE2;
}

namespace runner {

// A POSIX extended regular expression, matched in linear time. `.` and `[^a]` do not match a
// newline, and `^` and `$` match at each line.
class Pattern {
 public:
  // Throws InvalidRun for a bad one. An empty one occurs in any text.
  explicit Pattern(std::string source = "");

  bool occurs_in(std::string_view text) const;
  // The first match, or "" if there is none.
  std::string_view first_in(std::string_view text) const;

  const std::string& source() const { return source_; }

 private:
  std::string source_;
  std::shared_ptr<const re2::RE2> compiled_;
};

// What comes before and after `match`, which is a part of `text`.
inline std::string_view before(std::string_view match, std::string_view text) {
  return text.substr(0, match.data() - text.data());
}
inline std::string_view after(std::string_view match, std::string_view text) {
  return text.substr(before(match, text).size() + match.size());
}

}  // namespace runner
