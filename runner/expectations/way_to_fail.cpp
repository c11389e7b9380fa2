#include "runner/expectations/way_to_fail.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace runner {
namespace {

// The harness's words for these.
constexpr std::string_view kUnwritten = "never written";
constexpr std::string_view kGuard = "guard bytes";
constexpr std::string_view kComparison = "results differ";

using Ways = std::vector<const WayToFail*>;

bool says(std::string_view text, std::string_view words) {
  return text.find(words) != std::string_view::npos;
}

bool excuses_unwritten(const WayToFail& way) {
  return way.unwritten || says(way.message.source(), kUnwritten) ||
         says(way.values.source(), kUnwritten);
}

// NaN if there is none. The line ends in a newline, which stops strtold.
long double number_after(std::string_view word, std::string_view line) {
  const std::size_t at = line.rfind(word);
  if (at == std::string_view::npos) return NAN;
  const char* const start = line.data() + at + word.size();
  char* end = nullptr;
  const long double number = std::strtold(start, &end);
  return end == start ? NAN : number;
}

bool admits(const WayToFail& way, std::string_view line, const FailedCheck& check) {
  if (check.some_are_unwritten && says(line, kUnwritten) && !excuses_unwritten(way)) return false;
  if (!way.values.occurs_in(line)) return false;
  if (!way.off_by) return true;
  const long double want = number_after("want ", line);
  const long double distance = std::abs(number_after("got ", line) - want);
  return std::isfinite(distance) && distance <= way.off_by->of(std::abs(want));
}

Excuse excuse_for_each_value(const FailedCheck& check, Ways ways) {
  // A value counts against a bound only if no unbounded way describes it.
  std::ranges::stable_partition(ways, [](const WayToFail* way) { return !way->at_most; });
  std::vector<std::uint64_t> counts(ways.size());
  std::uint64_t lines = 0;
  Excuse excuse;
  for (std::string_view rest = check.wrong_values; !rest.empty(); ++lines) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const auto way =
        std::ranges::find_if(ways, [&](auto* one) { return admits(*one, line, check); });
    if (way == ways.end()) return {.objection = fmt::format("this value: {}", line)};
    ++counts[way - ways.begin()];
    if (excuse.way == nullptr) excuse.way = *way;
  }
  for (std::size_t i = 0; i < ways.size(); ++i) {
    if (!ways[i]->at_most || counts[i] == 0) continue;
    const long double count = static_cast<long double>(counts[i]) * check.wrong / lines;
    const long double most = std::floor(ways[i]->at_most->of(check.compared));
    if (count > most) {
      return {.objection = fmt::format("{:.0f} wrong values, where it allows {:.0f}", count, most)};
    }
  }
  return excuse;
}

}  // namespace

Allowance Allowance::parse(const std::string& text) {
  static const std::string kNumber = "[0-9]+(\\.[0-9]+)?(e-?[0-9]+)?";
  static const Pattern kForm(fmt::format("\\` *({0}|({0} *\\+ *)?{0} *%) *\\'", kNumber));
  if (!kForm.occurs_in(text))
    throw InvalidRun("'" + text + "' is not like '40', '2%' or '40 + 2%'");
  const double first = std::strtod(text.c_str(), nullptr);
  if (!says(text, "%")) return {.amount = first};
  if (!says(text, "+")) return {.percent = first};
  return {first, std::strtod(text.c_str() + text.find('+') + 1, nullptr)};
}

Excuse excuse_for(const FailedCheck& check, const Ways& ways) {
  Ways matching;
  for (const WayToFail* way : ways) {
    if (says(check.text, kGuard) && !says(way->message.source(), kGuard)) continue;
    if (way->message.occurs_in(check.text)) matching.push_back(way);
  }
  const bool is_comparison = check.compared != 0;
  const bool has_unwritten =
      is_comparison ? check.some_are_unwritten : says(check.text, kUnwritten);
  for (const WayToFail* way : matching) {
    if (!way->is_pinned() && (!has_unwritten || excuses_unwritten(*way))) return {way};
  }
  if (is_comparison && !matching.empty()) return excuse_for_each_value(check, matching);
  return {.objection = check.text.substr(0, check.text.find('\n'))};
}

bool describes_part_of(const WayToFail& way, const FailedCheck& check) {
  if (way.how != Status::fail || !way.message.occurs_in(check.text)) return false;
  if (!way.is_pinned()) return true;
  return std::ranges::any_of(split(check.wrong_values, '\n'),
                             [&](const std::string& line) { return admits(way, line, check); });
}

bool is_about_values(const FailedCheck& check) {
  return check.compared != 0 || says(check.text, kGuard) || says(check.text, kUnwritten);
}

std::vector<WayToFail> ways_of(const TestResult& test) {
  const bool unwritten = says(test.message, kUnwritten);
  std::vector<WayToFail> ways;
  ways.reserve(test.signature.size() + 3);
  for (const std::string& pattern : test.signature) {
    ways.push_back({test.outcome, Pattern(pattern), unwritten});
  }
  if (ways.empty()) ways.push_back({test.outcome, Pattern("^"), unwritten});
  if (test.outcome == Status::fail && !test.signature.empty()) return ways;
  // The signature of a crash or a timeout leaves out what was found before it.
  for (const std::string_view words : {kComparison, kGuard, kUnwritten}) {
    if (says(test.message, words))
      ways.push_back({Status::fail, Pattern(std::string(words)), unwritten});
  }
  return ways;
}

}  // namespace runner
