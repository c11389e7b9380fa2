#include "runner/results/results.h"

#include <fmt/format.h>

#include <algorithm>

namespace runner {

std::string name_of(Status status) { return kStatusNames[static_cast<int>(status)]; }

std::optional<Status> status_named(const std::string& name) {
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    if (name == kStatusNames[i]) return static_cast<Status>(i);
  }
  return std::nullopt;
}

bool is_unexpected(Status status) {
  return status != Status::pass && status != Status::skip && status != Status::known;
}

bool has_passed(Status status) { return status == Status::pass || status == Status::fixed; }

bool has_failed(Status status) {
  return !has_passed(status) && status != Status::skip && status != Status::error;
}

std::string TestResult::explanation(const std::string& indent) const {
  std::string text;
  for (const std::string& call : calls) text += fmt::format("{}call: {}\n", indent, call);
  if (!origin.promise.empty()) text += indent + "promise: " + origin.promise_in_words() + "\n";
  if (!origin.source.empty()) text += indent + "source: " + origin.source + "\n";
  if (!replay.empty()) text += indent + "replay: " + replay + "\n";
  return text;
}

Strings TestResult::failed_through() const {
  if (status != Status::known || defect.empty()) return {};
  Strings ids = other_defects;
  ids.insert(ids.begin(), defect);
  return ids;
}

std::size_t Results::finished() const {
  return tests.size() - std::ranges::count_if(tests, &TestResult::is_of_run);
}

bool Results::has(const std::string& test) const {
  return std::ranges::find(tests, test, &TestResult::name) != tests.end();
}

bool Results::fails_conformance(const TestResult& test) const {
  if (!has_failed(test.status)) return false;
  const Strings ids = test.failed_through();
  return ids.empty() || !std::ranges::all_of(ids, [this](const std::string& id) {
           const auto found = defects.find(id);
           return found != defects.end() && found->second.is_portability();
         });
}

std::size_t Results::conformance_failures() const {
  return std::ranges::count_if(tests, [this](const auto& test) { return fails_conformance(test); });
}

std::size_t Results::defects_without_test() const {
  const std::size_t with_test =
      std::ranges::count_if(defects, [](const auto& entry) { return !entry.second.unsimulated; });
  return defects_of_stack - std::min(with_test, defects_of_stack);
}

Inputs inputs_of(const Results& a, const Results& b) {
  if (a.level != b.level) return Inputs::unlike;
  return a.seed == b.seed && a.repeat == 1 && b.repeat == 1 ? Inputs::same : Inputs::alike;
}

bool is_more_wrong(const TestResult& before, const TestResult& now, Inputs inputs) {
  if (!before.wrong_values || !now.wrong_values || inputs == Inputs::unlike) return false;
  const std::uint64_t count = *before.wrong_values;
  // Even with the same inputs, stale memory is right by chance a little more or less often. Another
  // seed also draws other sizes.
  return *now.wrong_values > (inputs == Inputs::same ? count + count / 32 + 2 : 8 * count + 256);
}

Strings setting_differences(const Results& a, const Results& b) {
  Strings lines;
  const auto compare = [&lines](const char* name, const auto& first, const auto& second) {
    if (first != second) lines.push_back(fmt::format("{}: {} -> {}", name, first, second));
  };
  compare("seed", a.seed, b.seed);
  compare("level", a.level, b.level);
  compare("repeat", a.repeat, b.repeat);
  compare("arguments", "[" + shell_line(a.arguments) + "]", "[" + shell_line(b.arguments) + "]");
  return lines;
}

Tally::Tally(const std::vector<TestResult>& tests) {
  for (const TestResult& test : tests) add(test.status);
}

std::size_t Tally::where(bool (*predicate)(Status)) const {
  std::size_t sum = 0;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (predicate(static_cast<Status>(i))) sum += counts_[i];
  }
  return sum;
}

std::size_t Tally::total() const {
  return where([](Status) { return true; });
}

std::string Tally::str() const {
  Strings parts;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (counts_[i] != 0) parts.push_back(fmt::format("{} {}", counts_[i], kStatusNames[i]));
  }
  return parts.empty() ? "no results" : join(parts, ", ");
}

std::string name_of(Verdict verdict) {
  return std::array{"pass", "fail", "undecided"}[static_cast<int>(verdict)];
}

Verdicts verdicts_of(const Results& results) {
  const Tally tally(results.tests);
  const bool has_evidence = results.complete && tally.of(Status::skip) < tally.total();
  const Verdict otherwise = has_evidence ? Verdict::pass : Verdict::undecided;
  Verdicts verdicts{otherwise, otherwise};
  if (tally.of(Status::error) != 0) verdicts.conformance = Verdict::undecided;
  if (results.conformance_failures() != 0) verdicts.conformance = Verdict::fail;
  if (tally.where(is_unexpected) != 0) verdicts.regression = Verdict::fail;
  return verdicts;
}

ExitStatus exit_status_of(const Results& results, bool strict) {
  const Verdicts verdicts = verdicts_of(results);
  const Verdict verdict = strict ? verdicts.conformance : verdicts.regression;
  if (verdict == Verdict::pass) return kSuccess;
  if (verdict == Verdict::fail || Tally(results.tests).of(Status::error) != 0) return kUnexpected;
  return results.complete && !results.tests.empty() ? kAllSkipped : kInvalid;
}

}  // namespace runner
