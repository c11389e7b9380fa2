#include "runner/reports/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "runner/reports/defect_text.h"
#include "runner/reports/files.h"
#include "runner/reports/surprises.h"
#include "runner/support/terminal.h"

namespace runner {
namespace {

constexpr std::size_t kWorstNamed = 3;
constexpr std::size_t kListWidth = 84;
constexpr std::size_t kListLines = 6;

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
  if (verdict == Verdict::undecided) return why_undecided(results, tally);
  if (verdict == Verdict::pass) {
    return tally.of(Status::known) == 0 ? "every test that ran passed"
                                        : "no test failed but in what only CUDA promises";
  }
  std::set<std::string> defects;
  std::size_t known = 0;
  for (const TestResult& test : results.tests) {
    if (test.status != Status::known || !results.fails_conformance(test)) continue;
    ++known;
    for (const std::string& id : test.failed_through()) {
      const auto listed = results.defects.find(id);
      if (listed == results.defects.end() || !listed->second.is_portability()) defects.insert(id);
    }
  }
  std::string reason = counted(results.conformance_failures(), "test") + " failed";
  if (defects.empty()) return reason;
  if (defects.contains(kBaselineDefect)) return reason + fmt::format(" ({} as expected)", known);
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
  return first_line_of(kind, kListWidth);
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

std::string left_out_by_smoke(const Results& results) {
  if (results.level != "smoke") return "";
  std::string text = "tries fewer values in each test";
  if (results.above_level != 0) {
    text +=
        fmt::format(", and leaves out {} of higher levels", counted(results.above_level, "test"));
  }
  if (const std::size_t count = results.defects_without_test(); count != 0) {
    text += fmt::format("\nThis run has no test of {} of the stack's {}.", count,
                        counted(results.defects_of_stack, "listed defect"));
  }
  return text;
}

std::string not_rerun_of(const Results& results) {
  const auto count = std::ranges::count_if(results.tests, &TestResult::not_rerun);
  if (count == 0) return "";
  return fmt::format(
      "{}, since {}; --always-rerun tries each alone", counted(count, "failure"),
      results.has(kBasicCallsWork) ? "a basic call is broken" : "most tests around them failed");
}

std::string defect_lines(const Results& results) {
  Findings showed = findings_of(results);
  std::erase_if(showed, [](const Finding& finding) { return finding.state != State::showed; });
  const std::size_t differences =
      std::erase_if(showed, [](const Finding& finding) { return finding.defect.is_portability(); });
  Strings worst;
  for (const Finding& finding : showed) {
    if (worst.size() == kWorstNamed || finding.defect.impact.empty()) break;
    worst.push_back(finding.id + ": " + first_line_of(finding.defect.summary, kListWidth + 36));
  }
  std::string text =
      labelled("Defects:", counts_by_group(showed)) + labelled("Worst:", join(worst, "\n"));
  if (differences == 0) return text;
  const std::size_t tests = Tally(results.tests).where(has_failed) - results.conformance_failures();
  return text +
         labelled("Portability:",
                  fmt::format("{} from what only CUDA promises; {} failed for no other reason",
                              counted(differences, "difference"), counted(tests, "test")));
}

}  // namespace

std::string summary_of(const Results& results) {
  const std::vector<Cause> causes = causes_of(results);
  std::string text = surprises_of(causes) + "\n";
  const auto add = [&text](const char* label, const std::string& value) {
    text += labelled(label, value);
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
  add("Smoke level:", left_out_by_smoke(results));
  add("Not checked:", skips_of(results));
  add("Left out:", left_out_of(results));
  add("Not shown:", absent_defects_of(results));
  text += defect_lines(results);
  add("Causes:", leading_causes(causes));
  add("Not rerun:", not_rerun_of(results));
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

std::string where_files_are(const Results& results, const std::string& folder) {
  std::string text = results_path_in(folder) + ", with junit.xml and report.html";
  const auto has_defect = [&results](const TestResult& test) {
    return test.status == Status::known && results.defects.contains(test.defect);
  };
  if (std::ranges::any_of(results.tests, has_defect)) {
    text += "\nTo list the defects: " + shell_line({"hipcts-run", "defects", folder});
  }
  return printable(labelled("Results:", text));
}

std::string advice_on_rerunning(const Results& results, const std::string& folder) {
  const auto failure =
      std::ranges::find_if(results.tests, is_unexpected_failure, &TestResult::status);
  if (failure == results.tests.end()) return "";
  const auto is_test_to_rerun = [](const TestResult& test) {
    return is_unexpected(test.status) && !test.is_of_run();
  };
  std::string text = "\n";
  if (std::ranges::any_of(results.tests, is_test_to_rerun)) {
    text +=
        fmt::format("To run just what failed, repeat the command with {} in place of any --out.\n",
                    shell_line({"--rerun-failed", folder}));
  }
  return printable(text + fmt::format("For a report to send upstream: {}\n",
                                      shell_line({"hipcts-run", "issue", folder, failure->name})));
}

std::string advice_on_failures(const Results& results, const std::string& folder,
                               bool stack_is_known) {
  const Tally tally(results.tests);
  if (tally.where(is_unexpected_failure) == 0 || results.has(kBasicCallsWork)) return "";
  return printable(fmt::format(
      "{}To expect today's results from now on, and see only what changes:\n"
      "    {}, then run with --baseline baseline.json\n"
      "To list the failures as known defects instead, review {} and pass a copy to "
      "--expectations.\n",
      stack_is_known
          ? ""
          : "No known defects are listed for this stack, so every failure is unexpected.\n",
      shell_line({"cp", results_path_in(folder), "baseline.json"}), drafts_path_in(folder)));
}

}  // namespace runner
