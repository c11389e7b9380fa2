#include <fmt/format.h>

#include <algorithm>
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
  Strings left_out;
  Strings no_longer_skipped;
  Strings unjudged;
  Strings added;
  Strings gone;
  Strings worse_measurements;
};

std::string status_text(const TestResult& test) {
  if (test.outcome == Status::skip) return "skip";
  if (test.status != Status::known) return name_of(test.status);
  return fmt::format("known {}{}", name_of(test.outcome),
                     test.defect.empty() ? "" : " (" + test.defect + ")");
}

std::string with_detail(std::string line, const TestResult& test) {
  line += "\n" + indented(test.message, "      ", 4);
  line += test.explanation("      ");
  line.pop_back();
  return line;
}

bool fails_in_a_new_way(const TestResult& a, const TestResult& b) {
  return a.outcome != b.outcome ||
         std::ranges::any_of(b.signature, [&a](const std::string& pattern) {
           return !contains(a.signature, pattern);
         });
}

// A test that can no longer be judged counts too, since it could hide any fault.
bool is_regression(const TestResult& a, const TestResult& b) {
  if (b.outcome == Status::error) return a.outcome != Status::error;
  if (b.outcome == Status::skip) return a.ran() && b.could_not_run();
  if (!has_failed(b.status)) return false;
  if (has_passed(a.status)) return true;
  if (!is_unexpected(b.status) || a.outcome == Status::error) return false;
  // A test that has failed in the same way all along may only have lost its entry.
  return fails_in_a_new_way(a, b) || (a.status == Status::known && a.message != b.message);
}

void compare_status(const TestResult& a, const TestResult& b, Inputs inputs, Changes& changes) {
  const std::string line = fmt::format("{}: {} -> {}", a.name, status_text(a), status_text(b));
  const TestResult& passed = has_passed(a.status) ? a : b;
  const bool is_intermittent = a.outcome != b.outcome && passed.status == Status::pass &&
                               !a.defect.empty() && a.defect == b.defect;
  if (is_intermittent) {
    changes.unjudged.push_back(line);
  } else if (is_more_wrong(a, b, inputs)) {
    changes.regressions.push_back(with_detail(
        fmt::format("{}, from {} to {} wrong values", line, *a.wrong_values, *b.wrong_values), b));
  } else if (is_regression(a, b)) {
    changes.regressions.push_back(with_detail(line, b));
  } else if (a.outcome == b.outcome && a.signature == b.signature) {
    return;
  } else if (a.outcome == Status::error) {
    changes.unjudged.push_back(line);
  } else if (b.outcome == Status::skip) {
    changes.left_out.push_back(line);
  } else if (a.outcome == Status::skip) {
    changes.no_longer_skipped.push_back(line);
  } else if (has_passed(b.status)) {
    changes.fixes.push_back(line);
  } else {
    changes.other_failures.push_back(with_detail(line, b));
  }
}

bool is_worse(const Measurement& a, const Measurement& b) {
  if (b.kind == "count") return false;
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
  if (const std::string loss = lost_devices(a.stack, b.stack); !loss.empty()) {
    changes.regressions.push_back(loss);
  }
  for (const TestResult& test : b.tests) {
    if (test.name == kKeepsItsDevices) continue;
    if (const auto node = unmatched.extract(test.name)) {
      compare_status(*node.mapped(), test, inputs_of(a, b), changes);
      compare_measurements(*node.mapped(), test, changes);
    } else if (a.complete && is_unexpected(test.status) && test.status != Status::fixed) {
      changes.regressions.push_back(
          with_detail(test.name + ": absent -> " + status_text(test), test));
    } else {
      changes.added.push_back(test.name + ": " + status_text(test));
    }
  }
  for (const TestResult& test : a.tests) {
    if (!unmatched.contains(test.name) || test.name == kKeepsItsDevices) continue;
    const std::string line = test.name + ": " + status_text(test);
    if (!b.complete || !test.ran()) {
      changes.gone.push_back(line);
    } else {
      (test.is_of_run() ? changes.fixes : changes.regressions).push_back(line + " -> absent");
    }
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
  if (!a.setup.empty() && !b.setup.empty()) {
    say_section("Differences in the suite and its expectations", differences(a.setup, b.setup));
  }
  say_section("Settings that differ, and may change results", setting_differences(a, b));

  const Changes changes = changes_between(a, b);
  say_section("Regressions", changes.regressions);
  say_section("Fixes", changes.fixes);
  say_section("Failing in another way", changes.other_failures);
  say_section("Left out", changes.left_out);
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
