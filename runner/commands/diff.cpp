#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

#include "runner/commands/commands.h"
#include "runner/reports/files.h"
#include "runner/results/json.h"

namespace runner {
namespace {

// Times are noisy, so only this much more counts as worse.
constexpr double kSlowdownThatCounts = 1.5;

struct Changes {
  Strings regressions;
  Strings fixes;
  Strings other_failures;
  Strings new_skips;
  Strings no_longer_skipped;
  Strings unjudged;
  Strings added;
  Strings gone;
  Strings worse_measurements;
};

std::string status_text(const TestResult& test) {
  if (test.status != Status::known) return name_of(test.status);
  return fmt::format("known {}{}", name_of(test.outcome),
                     test.defect.empty() ? "" : " (" + test.defect + ")");
}

std::string with_detail(std::string line, const TestResult& test) {
  line += "\n" + indented(test.message, "      ", 4);
  if (!test.replay.empty()) line += "      replay: " + test.replay + "\n";
  line.pop_back();
  return line;
}

void compare_status(const TestResult& a, const TestResult& b, Changes& changes) {
  const bool is_same = has_failed(a.status) && has_failed(b.status)
                           ? a.outcome == b.outcome && a.signature == b.signature
                           : a.outcome == b.outcome;
  if (is_same) return;
  const std::string line = fmt::format("{}: {} -> {}", a.name, status_text(a), status_text(b));
  const TestResult& passed = has_passed(a.status) ? a : b;
  const bool is_intermittent =
      passed.status == Status::pass && !a.defect.empty() && a.defect == b.defect;
  const bool is_new_surprise = is_unexpected(b.status) && !is_unexpected(a.status);
  if (a.status == Status::error || b.status == Status::error || is_intermittent) {
    changes.unjudged.push_back(line);
  } else if (b.status == Status::skip) {
    changes.new_skips.push_back(with_detail(line, b));
  } else if (has_failed(b.status) && (has_passed(a.status) || is_new_surprise)) {
    changes.regressions.push_back(with_detail(line, b));
  } else if (a.status == Status::skip) {
    changes.no_longer_skipped.push_back(line);
  } else if (has_passed(b.status)) {
    changes.fixes.push_back(line);
  } else {
    changes.other_failures.push_back(with_detail(line, b));
  }
}

bool is_worse(const Measurement& a, const Measurement& b) {
  if (std::isnan(b.value)) return !std::isnan(a.value);
  return b.value > a.value * (b.kind == "time" ? kSlowdownThatCounts : 1);
}

void compare_measurements(const TestResult& a, const TestResult& b, Changes& changes) {
  // A name that a test records several times is matched in order.
  std::multimap<std::string, const Measurement*> before;
  for (const Measurement& old : a.measurements) before.emplace(old.name + "\n" + old.unit, &old);
  for (const Measurement& now : b.measurements) {
    const auto [first, last] = before.equal_range(now.name + "\n" + now.unit);
    if (first == last) continue;
    const Measurement& old = *before.extract(first).mapped();
    if (!is_worse(old, now)) continue;
    changes.worse_measurements.push_back(
        fmt::format("{}: {} {} -> {} {}{}", a.name, now.name, old.value, now.value, now.unit,
                    now.detail.empty() ? "" : " (" + now.detail + ")"));
  }
}

Changes changes_between(const Results& a, const Results& b) {
  std::unordered_map<std::string_view, const TestResult*> unmatched;
  for (const TestResult& test : a.tests) unmatched.emplace(test.name, &test);
  Changes changes;
  for (const TestResult& test : b.tests) {
    if (const auto node = unmatched.extract(test.name)) {
      compare_status(*node.mapped(), test, changes);
      compare_measurements(*node.mapped(), test, changes);
    } else {
      changes.added.push_back(test.name + ": " + status_text(test));
    }
  }
  for (const TestResult& test : a.tests) {
    if (unmatched.contains(test.name)) changes.gone.push_back(test.name + ": " + status_text(test));
  }
  return changes;
}

void say_section(std::string_view title, const Strings& lines) {
  if (!lines.empty())
    say(fmt::format("\n{} ({}):\n  {}\n", title, lines.size(), join(lines, "\n  ")));
}

Results read_side(char letter, const std::string& path) {
  Results results = read_results(results_path(path));
  say(fmt::format("{}: {}{}\n   {}\n   {}\n", letter, printable(path),
                  results.complete ? "" : " (INCOMPLETE)", describe(results.stack),
                  Tally(results.tests).str()));
  return results;
}

}  // namespace

ExitStatus diff_command(const std::string& before, const std::string& after) {
  const Results a = read_side('A', before);
  const Results b = read_side('B', after);
  const Strings stack_changes = differences(a.stack, b.stack);
  if (stack_changes.empty()) say("\nThe stacks are the same.\n");
  say_section("Stack differences", stack_changes);
  say_section("Settings that differ, and may change results", setting_differences(a, b));

  const Changes changes = changes_between(a, b);
  say_section("Regressions", changes.regressions);
  say_section("Fixes", changes.fixes);
  say_section("Failing in another way", changes.other_failures);
  say_section("New skips", changes.new_skips);
  say_section("No longer skipped", changes.no_longer_skipped);
  say_section("Not comparable: an error of hipcts, or an intermittent defect", changes.unjudged);
  say_section("Tests added", changes.added);
  say_section("Tests gone", changes.gone);
  say_section("Measurements that got worse", changes.worse_measurements);

  const bool is_whole = a.complete && b.complete;
  say(fmt::format("\n{}, {} fixed{}\n", counted(changes.regressions.size(), "regression"),
                  changes.fixes.size(),
                  is_whole ? "" : "; a run is incomplete, so there may be more"));
  if (!changes.regressions.empty()) return kUnexpected;
  return is_whole ? kSuccess : kInvalid;
}

}  // namespace runner
