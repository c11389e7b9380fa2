#include "runner/expectations/version_range.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runner/support/error.h"
#include "runner/support/pattern.h"
#include "runner/support/text.h"

namespace runner {
namespace {

constexpr const char* kDigits = "0123456789";

// The dotted number in `text`.
std::vector<long> version_parts(const std::string& text) {
  const std::size_t start = text.find_first_of(kDigits);
  if (start == std::string::npos) return {};
  const std::string number =
      text.substr(start, text.find_first_not_of(".0123456789", start) - start);
  std::vector<long> parts;
  for (const std::string& part : split(number, '.')) {
    parts.push_back(std::strtol(part.c_str(), nullptr, 10));
  }
  return parts;
}

}  // namespace

VersionRange::VersionRange(std::string text) : text_(std::move(text)) {
  static const Pattern kForm("^ *[A-Za-z]*( *(<|<=|>|>=|=|==)? *[0-9]+(\\.[0-9]+)*([ ,]+|$))*$");
  if (text_.empty() || !kForm.occurs_in(text_)) {
    throw InvalidRun(fmt::format(
        R"('{}' is not a version range such as "5.7", ">=5.2 <6.0" or "clang <=17")", text_));
  }
  std::string rest = replace_all(text_, ",", " ");
  const std::size_t first_bound = std::min(rest.find_first_of("<>=0123456789"), rest.size());
  product_ = lowercase(replace_all(rest.substr(0, first_bound), " ", ""));
  rest.erase(0, first_bound);
  for (std::size_t number = 0; (number = rest.find_first_of(kDigits)) != std::string::npos;) {
    const std::string comparison = replace_all(rest.substr(0, number), " ", "");
    bounds_.push_back({comparison.empty() ? "=" : comparison, version_parts(rest)});
    rest.erase(0, rest.find(' ', number));
  }
  const auto is_exact = [](const Bound& bound) { return bound.comparison.front() == '='; };
  if (bounds_.size() > 1 && std::any_of(bounds_.begin(), bounds_.end(), is_exact)) {
    throw InvalidRun(fmt::format(
        "all of '{}' would have to hold at once; use bounds, or one stack for each version",
        text_));
  }
}

bool VersionRange::holds_for(const std::string& version) const {
  if (lowercase(version).find(product_) == std::string::npos) return false;
  return std::all_of(bounds_.begin(), bounds_.end(), [&version](const Bound& bound) {
    std::vector<long> parts = version_parts(version);
    if (parts.empty()) return false;
    parts.resize(bound.parts.size());
    const char relation = parts == bound.parts ? '=' : parts < bound.parts ? '<' : '>';
    return bound.comparison.find(relation) != std::string::npos;
  });
}

VersionRange release_of(const std::string& version) {
  const std::vector<long> parts = version_parts(version);
  return parts.size() < 2 ? VersionRange() : VersionRange(fmt::format("{}.{}", parts[0], parts[1]));
}

}  // namespace runner
