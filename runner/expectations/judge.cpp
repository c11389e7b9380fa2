#include "runner/expectations/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "runner/expectations/signature.h"

namespace runner {
namespace {

constexpr std::size_t kMaxMessageBytes = 16 << 10;

bool has_ended_early(const Attempt& attempt) {
  return attempt.outcome != Status::fail || attempt.failures.empty();
}

bool describes_ending(const WayToFail& way, const Attempt& attempt) {
  return has_ended_early(attempt) && way.how == attempt.outcome &&
         way.message.occurs_in(attempt.message() + "\n" + attempt.output);
}

bool has_part_in(const Expectation& entry, const Attempt& attempt) {
  return std::ranges::any_of(entry.fails, [&attempt](const WayToFail& way) {
    const auto describes = [&way](const FailedCheck& check) {
      return describes_part_of(way, check);
    };
    return describes_ending(way, attempt) || std::ranges::any_of(attempt.failures, describes);
  });
}

Strings tests_named_by(const Expectation& entry, const Names& tests) {
  Strings named = matching_names(entry.tests, tests);
  std::erase_if(named,
                [&entry](const std::string& test) { return matches_any(entry.except, test); });
  return named;
}

Strings names_covered_by(const Strings& tests, const Catalogue& all) {
  Names names;
  for (const std::string& test : tests) {
    const Strings& covers = *all.covers.at(test);
    names.insert(covers.begin(), covers.end());
  }
  return {names.begin(), names.end()};
}

}  // namespace

const Expectation* ExpectedOutcome::unsimulated() const {
  for (const Expectation& entry : entries_) {
    if (entry.unsimulated) return &entry;
  }
  return nullptr;
}

std::optional<double> ExpectedOutcome::short_timeout() const {
  std::optional<double> longest;
  for (const Expectation& entry : entries_) longest = std::max(longest, entry.timeout);
  return longest;
}

TestResult ExpectedOutcome::judge(const Attempt& attempt) const {
  TestResult result;
  result.status = result.outcome = attempt.outcome;
  result.seconds = attempt.seconds;
  result.values_checked = attempt.values_checked;
  result.left_out = attempt.left_out;
  result.measurements = attempt.measurements;
  result.message = printable(clipped(attempt.message(), kMaxMessageBytes));
  if (attempt.outcome == Status::pass) {
    judge_pass(result);
  } else if (attempt.outcome == Status::skip) {
    judge_skip(result);
  } else {
    result.calls = attempt.calls;
    result.output = attempt.output;
    if (attempt.outcome != Status::error) judge_failure(attempt, result);
  }
  return result;
}

void ExpectedOutcome::judge_skip(TestResult& result) const {
  if (before_ == nullptr || !before_->ran() || !result.could_not_run()) return;
  result.status = Status::fail;
  result.message = "ran in the baseline, and is now skipped: " + result.message;
}

// How the process ended must be described, and so must every failed check. A crash or a timeout
// brings other failures with it, so there only those about values count.
Excuse ExpectedOutcome::excuse_for_all(const Attempt& attempt) const {
  if (attempt.lost_failures) return {.objection = "too many failures to compare"};
  const bool ended_early = has_ended_early(attempt);
  Excuse first;
  std::vector<const WayToFail*> ways;
  for (const Expectation& entry : entries_) {
    for (const WayToFail& way : entry.fails) {
      const bool is_alike = way.how == attempt.outcome;
      if (way.how == Status::fail || (is_alike && !way.message.source().empty()))
        ways.push_back(&way);
      if (first.way == nullptr && describes_ending(way, attempt)) first.way = &way;
    }
  }
  if (ended_early && first.way == nullptr) return first;
  for (const FailedCheck& check : attempt.failures) {
    if (ended_early && !is_about_values(check)) continue;
    Excuse excuse = excuse_for(check, ways);
    if (excuse.way == nullptr) return excuse;
    if (first.way == nullptr) first = excuse;
  }
  return first;
}

void ExpectedOutcome::judge_pass(TestResult& result) const {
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

void ExpectedOutcome::judge_failure(const Attempt& attempt, TestResult& result) const {
  result.signature = signature_of(attempt);
  if (std::ranges::none_of(entries_, &Expectation::intermittent)) {
    result.wrong_values = 0;
    for (const FailedCheck& check : attempt.failures) *result.wrong_values += check.wrong;
  }
  if (entries_.empty()) return;
  const Excuse excuse = excuse_for_all(attempt);
  if (excuse.way == nullptr) {
    Strings ids;
    for (const Expectation& entry : entries_) ids.push_back(entry.id);
    const bool is_plain = excuse.objection.empty() || result.message.starts_with(excuse.objection);
    result.message = fmt::format("a different failure than {} describes{}\n{}", join(ids, " or "),
                                 is_plain ? "" : ": " + printable(excuse.objection.substr(0, 300)),
                                 result.message);
  } else if (before_ != nullptr && is_more_wrong(*before_, result, inputs_)) {
    result.message = fmt::format("{} wrong values, where the baseline had {}\n{}",
                                 *result.wrong_values, *before_->wrong_values, result.message);
  } else {
    const auto holds_it = [&excuse](const Expectation& entry) {
      return std::ranges::any_of(entry.fails,
                                 [&](const WayToFail& way) { return &way == excuse.way; });
    };
    result.status = Status::known;
    result.defect = std::ranges::find_if(entries_, holds_it)->id;
    // Even an entry that was not needed counts, so that a difference from CUDA cannot hide a
    // defect.
    for (const Expectation& entry : entries_) {
      if (entry.id != result.defect && has_part_in(entry, attempt)) {
        result.other_defects.push_back(entry.id);
      }
    }
  }
}

Judge::Judge(const std::vector<Expectation>& entries, const Results& run, const Results& baseline)
    : stack_(run.stack), inputs_(inputs_of(baseline, run)) {
  std::copy_if(entries.begin(), entries.end(), std::back_inserter(entries_),
               [this](const Expectation& entry) { return entry.applies_to(stack_); });
  for (const TestResult& test : baseline.tests) baseline_.emplace(test.name, &test);
}

std::string Judge::digest() const {
  std::string text;
  for (const Expectation& entry : entries_)
    text += entry.digest + (entry.binds_on(stack_) ? "!" : "?");
  return digest_of(text);
}

ExpectedOutcome Judge::expected_of(const std::string& test) const {
  const auto found = baseline_.find(test);
  const TestResult* before = found == baseline_.end() ? nullptr : found->second;
  const bool passed_before = before != nullptr && has_passed(before->status);
  const bool failed_before = before != nullptr && before->ran() && has_failed(before->status);
  bool needs_baseline_entry = failed_before;

  std::vector<Expectation> entries;
  Strings binding{kBaselineDefect};
  for (const Expectation& entry : entries_) {
    if (!entry.names(test)) continue;
    if (passed_before && !entry.intermittent && !entry.unsimulated) continue;
    const bool was_the_cause = failed_before && before->defect == entry.id;
    if (was_the_cause) needs_baseline_entry = false;
    if (was_the_cause || entry.binds_on(stack_)) binding.push_back(entry.id);
    entries.push_back(entry);
  }
  if (needs_baseline_entry) entries.emplace_back(expect_again(*before)).id = kBaselineDefect;
  return {std::move(entries), std::move(binding), before, inputs_};
}

Strings Judge::unmatched(const Names& all_tests, const Strings& areas) const {
  Strings lines;
  Strings absent_areas;
  for (const Expectation& entry : entries_) {
    for (const std::string& glob : entry.tests) {
      const bool is_of_run = glob == kWorkersExitCleanly || glob == kBasicCallsWork;
      if (is_of_run || !matching_names({glob}, all_tests).empty()) continue;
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

void Judge::note_defects(const Names& selected, const Catalogue& all, Results& results) const {
  const auto is_selected = [&selected](const std::string& test) { return selected.contains(test); };
  results.defects_of_stack = 0;
  for (const Expectation& entry : entries_) {
    const Strings tests = tests_named_by(entry, all.tests);
    if (!tests.empty() && !entry.unsimulated) ++results.defects_of_stack;
    if (std::ranges::none_of(tests, is_selected)) continue;
    Defect& defect = results.defects[entry.id] = entry;
    if (defect.affects.empty() && !defect.unsimulated)
      defect.affects = names_covered_by(tests, all);
  }
}

void Judge::note_defects_of_run(Results& results) const {
  for (const TestResult& test : results.tests) {
    if (!test.is_of_run()) continue;
    for (const Expectation& entry : entries_) {
      if (entry.names(test.name)) results.defects.emplace(entry.id, entry);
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
