#include "runner/reports/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runner/reports/files.h"
#include "runner/support/terminal.h"

namespace runner {
namespace {

constexpr std::size_t kSurprisesInDetail = 25;
constexpr std::size_t kMessageLines = 16;
constexpr std::size_t kOutputLines = 12;
constexpr std::size_t kListWidth = 84;
constexpr std::size_t kListLines = 6;

// The end of the output is nearest to a crash.
std::string end_of_output(const std::string& output) {
  Strings lines = split(output, '\n');
  if (lines.size() > kOutputLines) lines.erase(lines.begin(), lines.end() - kOutputLines);
  return indented(join(lines, "\n"), "    | ", kOutputLines);
}

std::string surprises_of(const Results& results) {
  std::string text;
  std::size_t count = 0;
  for (const TestResult& test : results.tests) {
    if (!is_unexpected(test.status)) continue;
    const bool in_detail = ++count <= kSurprisesInDetail;
    text += fmt::format("\n{} {}\n", colored(Color::red, name_of(test.status)), test.name);
    if (in_detail)
      text += indented(test.message, "    ", kMessageLines) + end_of_output(test.output);
    text += test.explanation("    ");
  }
  return text;
}

std::string verdict_line(Verdict verdict, const std::string& reason) {
  if (verdict == Verdict::pass) return colored(Color::green, "PASS") + ", " + reason;
  if (verdict == Verdict::fail) return colored(Color::red, "FAIL") + ", " + reason;
  return colored(Color::yellow, "UNDECIDED") + ", " + reason;
}

std::string why_undecided(const Results& results, const Tally& tally) {
  if (!results.complete) return "the run is incomplete";
  if (tally.of(Status::error) == 0) return "no test ran";
  return "hipcts could not judge " + counted(tally.of(Status::error), "test");
}

std::string conformance_reason(const Results& results, const Tally& tally, Verdict verdict) {
  if (verdict == Verdict::pass) return "every test that ran passed";
  if (verdict == Verdict::undecided) return why_undecided(results, tally);
  std::set<std::string> defects;
  for (const TestResult& test : results.tests) {
    if (test.status == Status::known) defects.insert(test.defect);
  }
  std::string reason = counted(tally.where(has_failed), "test") + " failed";
  if (defects.empty()) return reason;
  const std::size_t known = tally.of(Status::known);
  if (defects.contains("baseline")) return reason + fmt::format(" ({} as expected)", known);
  return reason + fmt::format(" ({} through {})", known, counted(defects.size(), "known defect"));
}

std::string regression_reason(const Results& results, const Tally& tally, Verdict verdict) {
  if (verdict == Verdict::undecided) return why_undecided(results, tally);
  return verdict == Verdict::pass ? "nothing unexpected"
                                  : counted(tally.where(is_unexpected), "unexpected result");
}

// Fills lines with the items. Those past the last line are only counted.
std::string wrapped_list(const std::set<std::string>& items) {
  Strings lines{""};
  std::size_t left = items.size();
  for (const std::string& item : items) {
    if (!lines.back().empty() && lines.back().size() + item.size() > kListWidth) {
      if (lines.size() == kListLines) break;
      lines.emplace_back();
    }
    lines.back() += (lines.back().empty() ? "" : " ") + item + (--left == 0 ? "" : ",");
  }
  if (left != 0) lines.push_back(fmt::format("and {} more, in results.json", left));
  return join(lines, "\n");
}

std::string absent_defects_of(const Results& results) {
  std::set<std::string> defects;
  std::size_t tests = 0;
  for (const TestResult& test : results.tests) {
    if (test.status != Status::pass || test.absent_defects.empty()) continue;
    defects.insert(test.absent_defects.begin(), test.absent_defects.end());
    ++tests;
  }
  if (tests == 0) return "";
  return fmt::format("{} passed in spite of {}:\n{}", counted(tests, "test"),
                     counted(defects.size(), "listed defect"), wrapped_list(defects));
}

std::string left_out_of(const Results& results) {
  std::set<std::string> labels;
  std::size_t tests = 0;
  for (const TestResult& test : results.tests) {
    if (test.left_out.empty()) continue;
    labels.insert(test.left_out);
    ++tests;
  }
  if (tests == 0) return "";
  return fmt::format("{} that may endanger a desktop or a shared machine; add --allow {}",
                     counted(tests, "test"), join({labels.begin(), labels.end()}, ","));
}

// "needs hipGraphAddNode, which HIP has from 6.2" is one reason, whatever the function.
std::string kind_of_reason(const std::string& reason) {
  const std::size_t which = reason.find(", which ");
  const bool names_a_lack = reason.starts_with("needs ") && which != std::string::npos;
  const std::string kind = names_a_lack ? "needs what " + reason.substr(which + 8) : reason;
  const std::string line = kind.substr(0, kind.find('\n'));
  return line.size() <= kListWidth ? line : printable(line.substr(0, kListWidth - 3)) + "...";
}

std::string skips_of(const Results& results) {
  std::map<std::string, std::size_t> counts;
  for (const TestResult& test : results.tests) {
    if (test.status == Status::skip && test.left_out.empty())
      ++counts[kind_of_reason(test.message)];
  }
  std::vector<std::pair<std::string, std::size_t>> reasons(counts.begin(), counts.end());
  std::ranges::stable_sort(reasons, std::greater(),
                           [](const auto& reason) { return reason.second; });
  Strings lines;
  std::size_t others = 0;
  for (const auto& [reason, count] : reasons) {
    if (lines.size() < kListLines) {
      lines.push_back(fmt::format("{}: {}", counted(count, "test"), reason));
    } else {
      others += count;
    }
  }
  if (others != 0) {
    lines.push_back(fmt::format("{}: {}, in results.json", counted(others, "test"),
                                counted(reasons.size() - kListLines, "other reason")));
  }
  return join(lines, "\n");
}

}  // namespace

std::string summary_of(const Results& results) {
  std::string text = surprises_of(results) + "\n";
  const auto add = [&text](const char* label, const std::string& value) {
    if (value.empty()) return;
    text += fmt::format("{:<13}{}\n", label, replace_all(value, "\n", "\n             "));
  };
  const Tally tally(results.tests);
  const Verdicts verdicts = verdicts_of(results);
  std::uint64_t values = 0;
  for (const TestResult& test : results.tests) values += test.values_checked;

  for (const std::string& warning : results.warnings) add("Warning:", warning);
  add("Stack:", describe(results.stack));
  if (results.stack_is_unseen) {
    add("", "The listed defects were seen on other stacks: here each may show or not.");
  }
  add("Run:",
      fmt::format("level {}, seed {}{}{}, {:.1f} s, {} checked", results.level, results.seed,
                  results.repeat == 1 ? "" : fmt::format(", {} times", results.repeat),
                  results.shard.count == 1
                      ? ""
                      : fmt::format(", shard {}/{}", results.shard.index, results.shard.count),
                  results.seconds, counted(values, "value")));
  add("Tests:", tally.str());
  add("Not checked:", skips_of(results));
  add("Left out:", left_out_of(results));
  add("Not shown:", absent_defects_of(results));
  if (!results.complete) {
    const std::size_t finished = results.finished();
    add("Incomplete:", (results.stopped.empty() ? "the run did not end" : results.stopped) +
                           (finished < results.selected ? fmt::format("\n{} of {} tests finished",
                                                                      finished, results.selected)
                                                        : ""));
  }
  add("Conformance:",
      verdict_line(verdicts.conformance, conformance_reason(results, tally, verdicts.conformance)));
  add("Regression:",
      verdict_line(verdicts.regression, regression_reason(results, tally, verdicts.regression)));
  return text;
}

std::string where_files_are(const std::string& folder) {
  return fmt::format("Results:     {}, with junit.xml and report.html\n",
                     printable(results_path_in(folder)));
}

std::string advice_on_failures(const Results& results, const std::string& folder,
                               bool stack_is_known) {
  const Tally tally(results.tests);
  if (tally.where(is_unexpected_failure) == 0) return "";
  return printable(fmt::format(
      "\n{}To expect today's results from now on, and see only what changes:\n"
      "    {}, then run with --baseline baseline.json\n"
      "To list the failures as known defects instead, review {} and pass a copy to "
      "--expectations.\n",
      stack_is_known
          ? ""
          : "No known defects are listed for this stack, so every failure is unexpected.\n",
      shell_line({"cp", results_path_in(folder), "baseline.json"}), drafts_path_in(folder)));
}

}  // namespace runner
