#include "runner/reports/surprises.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "runner/support/terminal.h"

namespace runner {
namespace {

constexpr std::size_t kSurprisesInDetail = 25;
constexpr std::size_t kLeadingCauses = 3;
constexpr std::size_t kMessageLines = 16;
constexpr std::size_t kOutputLines = 12;
constexpr std::size_t kMostOthers = 8;

std::string surprise_text(const TestResult& test, bool in_detail) {
  std::string text = fmt::format("{} {}\n", colored(Color::red, name_of(test.status)), test.name);
  if (in_detail) {
    // The end of the output is nearest to a crash.
    text += indented(test.message, "    ", kMessageLines) +
            indented(last_lines_of(test.output, kOutputLines), "    | ", kOutputLines);
  }
  return text + test.explanation("    ");
}

std::string basic_call_text(const Cause& cause) {
  std::map<std::string, std::size_t> counts;
  for (const TestResult* test : cause.tests) {
    if (!test->is_of_run()) ++counts[test->area];
  }
  Strings areas;
  for (const auto& [area, count] : counts) areas.push_back(fmt::format("{} in {}", count, area));
  return fmt::format(
      "\n{}\n\n{}\nThe other failures may all follow from that, so mend it first: {}\n",
      colored(Color::red, "== " + cause.title), surprise_text(*cause.tests.front(), true),
      first_of(areas, kMostOthers));
}

std::string cause_text(const Cause& cause, std::size_t shown, bool in_detail) {
  std::string text;
  if (cause.tests.size() > 1) {
    text = fmt::format("\n{}\n", colored(Color::red, fmt::format("== {} results: {}",
                                                                 cause.tests.size(), cause.title)));
  }
  Strings others;
  for (std::size_t i = 0; i < cause.tests.size(); ++i) {
    if (i < shown) text += "\n" + surprise_text(*cause.tests[i], in_detail);
    if (i >= shown) others.push_back(cause.tests[i]->name);
  }
  return others.empty() ? text : text + "\nLikewise: " + first_of(others, kMostOthers) + "\n";
}

}  // namespace

std::string surprises_of(const std::vector<Cause>& causes) {
  std::size_t total = 0;
  for (const Cause& cause : causes) total += cause.is_basic_call() ? 1 : cause.tests.size();
  std::string text;
  for (std::size_t i = 0; i < causes.size(); ++i) {
    text += causes[i].is_basic_call()
                ? basic_call_text(causes[i])
                : cause_text(causes[i], total <= kSurprisesInDetail ? total : 1,
                             i < kSurprisesInDetail);
  }
  return text;
}

std::string leading_causes(const std::vector<Cause>& causes) {
  if (std::ranges::all_of(causes, [](const Cause& cause) { return cause.tests.size() == 1; })) {
    return "";
  }
  Strings lines;
  std::size_t others = 0;
  for (const Cause& cause : causes) {
    if (lines.size() < kLeadingCauses) {
      lines.push_back(fmt::format("{}: {}", counted(cause.tests.size(), "result"), cause.title));
    } else {
      others += cause.tests.size();
    }
  }
  if (others != 0) {
    lines.push_back(fmt::format("{}: {}, above", counted(others, "result"),
                                counted(causes.size() - kLeadingCauses, "other cause")));
  }
  return join(lines, "\n");
}

}  // namespace runner
