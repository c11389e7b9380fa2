#include "runner/expectations/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "runner/expectations/pattern.h"

namespace runner {
namespace {

constexpr std::size_t kMaxMessageBytes = 16 << 10;

// The texts that must each be described: every failed check, or how the process ended.
Strings symptoms_of(const Attempt& attempt) {
  if (attempt.outcome == Status::fail && !attempt.failures.empty()) return attempt.failures;
  return {attempt.message() + "\n" + attempt.output};
}

Strings signature_of(const Attempt& attempt) {
  if (attempt.outcome != Status::fail) return {pattern_for(attempt.cause)};
  Strings patterns;
  for (const std::string& failure : attempt.failures) {
    const std::string pattern = pattern_for(failure);
    if (!contains(patterns, pattern)) patterns.push_back(pattern);
  }
  return patterns;
}

}  // namespace

const Expectation* Outlook::unsimulated() const {
  for (const Expectation& entry : entries_) {
    if (entry.unsimulated) return &entry;
  }
  return nullptr;
}

std::optional<double> Outlook::short_timeout() const {
  std::optional<double> longest;
  for (const Expectation& entry : entries_) longest = std::max(longest, entry.timeout);
  return longest;
}

TestResult Outlook::judge(const Attempt& attempt) const {
  TestResult result;
  result.status = result.outcome = attempt.outcome;
  result.seconds = attempt.seconds;
  result.values_checked = attempt.values_checked;
  result.left_out = attempt.left_out;
  result.measurements = attempt.measurements;
  result.message = printable(clipped(attempt.message(), kMaxMessageBytes));
  if (attempt.outcome == Status::pass) {
    judge_pass(result);
  } else if (attempt.outcome != Status::skip) {
    result.output = attempt.output;
    if (attempt.outcome != Status::error) judge_failure(attempt, result);
  }
  return result;
}

const Expectation* Outlook::describing(Status how, const std::string& text) const {
  for (const Expectation& entry : entries_) {
    for (const WayToFail& way : entry.fails) {
      if (way.how == how && pattern_occurs(way.message, text)) return &entry;
    }
  }
  return nullptr;
}

void Outlook::judge_pass(TestResult& result) const {
  for (const Expectation& entry : entries_) {
    if (!entry.intermittent && !contains(binding_, entry.id)) {
      result.absent_defects.push_back(entry.id);
      continue;
    }
    result.defect = entry.id;
    if (entry.intermittent) continue;
    result.status = Status::fixed;
    result.message = entry.file.empty()
                         ? "passed, but failed in the baseline"
                         : fmt::format("passed, but {} ({}) expects it to fail: {}", entry.id,
                                       printable(entry.place()), entry.summary);
    return;
  }
}

void Outlook::judge_failure(const Attempt& attempt, TestResult& result) const {
  result.signature = signature_of(attempt);
  if (entries_.empty()) return;
  const Strings symptoms = symptoms_of(attempt);
  for (const std::string& symptom : symptoms) {
    if (describing(attempt.outcome, symptom) != nullptr) continue;
    Strings ids;
    for (const Expectation& entry : entries_) ids.push_back(entry.id);
    const std::string which =
        symptoms.size() == 1 ? "" : ": " + symptom.substr(0, symptom.find('\n'));
    result.message = fmt::format("a different failure than {} describes{}\n{}", join(ids, " or "),
                                 printable(which.substr(0, 200)), result.message);
    return;
  }
  result.status = Status::known;
  result.defect = describing(attempt.outcome, symptoms.front())->id;
}

Judge::Judge(const std::vector<Expectation>& entries, const Stack& stack,
             const std::vector<TestResult>& baseline)
    : stack_(stack) {
  std::copy_if(entries.begin(), entries.end(), std::back_inserter(entries_),
               [&stack](const Expectation& entry) { return entry.applies_to(stack); });
  for (const TestResult& test : baseline) baseline_.emplace(test.name, &test);
}

Outlook Judge::outlook_for(const std::string& test) const {
  const auto found = baseline_.find(test);
  const TestResult* before = found == baseline_.end() ? nullptr : found->second;
  const bool passed_before = before != nullptr && has_passed(before->status);
  const bool failed_before = before != nullptr && has_failed(before->status);
  bool needs_baseline_entry = failed_before;

  std::vector<Expectation> entries;
  Strings binding{"baseline"};
  for (const Expectation& entry : entries_) {
    if (!entry.names(test)) continue;
    if (passed_before && !entry.intermittent && !entry.unsimulated) continue;
    const bool was_the_cause = failed_before && before->defect == entry.id;
    if (was_the_cause) needs_baseline_entry = false;
    if (was_the_cause || entry.binds_on(stack_)) binding.push_back(entry.id);
    entries.push_back(entry);
  }
  if (needs_baseline_entry) entries.emplace_back(expect_again(*before)).id = "baseline";
  return {std::move(entries), std::move(binding)};
}

Strings Judge::unmatched(const Strings& all_tests, const Strings& areas) const {
  Strings lines;
  Strings absent_areas;
  for (const Expectation& entry : entries_) {
    for (const std::string& glob : entry.tests) {
      const Strings just_this{glob};
      const auto matches = [&](const std::string& test) { return matches_any(just_this, test); };
      if (std::any_of(all_tests.begin(), all_tests.end(), matches)) continue;
      if (entry.area.empty() || contains(areas, entry.area)) {
        lines.push_back(
            fmt::format("{}: '{}' in {} matches no test", entry.place(), glob, entry.id));
      } else if (!contains(absent_areas, entry.area)) {
        absent_areas.push_back(entry.area);
      }
    }
  }
  if (!absent_areas.empty()) {
    lines.push_back("expectations name tests of areas that this build lacks: " +
                    join(absent_areas, ", "));
  }
  return lines;
}

void Judge::note_defects(const Strings& tests, std::map<std::string, DefectNote>& notes) const {
  for (const Expectation& entry : entries_) {
    const auto is_named = [&entry](const std::string& test) { return entry.names(test); };
    if (std::any_of(tests.begin(), tests.end(), is_named)) {
      notes[entry.id] = {entry.summary, entry.evidence};
    }
  }
}

bool Judge::is_stack_unseen() const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [this](const Expectation& entry) { return !entry.binds_on(stack_); });
}

bool Judge::knows_defects_of_stack() const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [](const Expectation& entry) { return !entry.unsimulated; });
}

}  // namespace runner
