#include "runner/results/causes.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "runner/support/pattern.h"

namespace runner {
namespace {

// Without the place of the check, and the words that GoogleTest puts before its own.
std::string first_complaint(const TestResult& test) {
  static const Pattern kOpening("\\`[^ :]+:[0-9]+: (Failed\n)?");
  const std::string text = test.message.substr(kOpening.first_in(test.message).size());
  return first_line_of(text, 100);
}

// The HIP function whose error ended or failed the test, if the first complaint is about one.
std::string failed_call_of(const TestResult& test) {
  static const Pattern kCall("\\<hip[A-Za-z0-9_]+(\\(.*\\))? returned hipError");
  // Whichever call comes next reports a kernel's fault.
  static const Pattern kFaultOfKernel("returned hipError(IllegalAddress|LaunchFailure)");
  const std::string line = test.message.substr(0, test.message.find('\n'));
  if (test.outcome != Status::fail || kFaultOfKernel.occurs_in(line)) return "";
  const std::string_view call = kCall.first_in(line);
  return std::string(call.substr(0, call.find_first_of("( ")));
}

std::string broken_call_of(const TestResult& result) {
  Strings suspects = result.covers;
  const std::string call = failed_call_of(result);
  if (!call.empty() && !contains(suspects, call)) suspects.push_back(call);
  return join(suspects, " or ");
}

Cause basic_call_cause(const TestResult& broken, const Results& results) {
  Cause cause{title_of_broken_call(broken), broken_call_of(broken), {&broken}};
  for (const TestResult& test : results.tests) {
    if (is_unexpected_failure(test.status) && test.ran() && !test.is_of_run() &&
        !reports_unbuilt_file(test.name)) {
      cause.tests.push_back(&test);
    }
  }
  return cause;
}

// All that a result may have in common with others, each under a key of its own.
class Candidates {
 public:
  explicit Candidates(const Results& results) {
    for (const TestResult& test : results.tests) {
      if (!test.ran()) continue;
      for (const std::string& name : test.covers) ++tests_of_[name];
    }
  }

  void add(const TestResult& test) {
    if (test.status == Status::fixed) {
      add_to("fixed " + test.defect, test, "passed in spite of " + test.defect);
    } else if (test.status == Status::error || !test.ran()) {
      add_to("unjudged " + first_complaint(test), test, first_complaint(test));
    } else if (!test.damaged_by.empty()) {
      add_to("damaged " + test.damaged_by.back(), test, "damage by " + test.damaged_by.back());
    } else if (!test.is_of_run() && !reports_unbuilt_file(test.name)) {
      add_failure(test);
    }
  }

  // Those with the most results first. Of two functions, the one with fewer tests is likelier.
  std::vector<Cause> likeliest_first() && {
    std::vector<Cause> causes;
    causes.reserve(by_key_.size());
    for (auto& [key, cause] : by_key_) causes.push_back(std::move(cause));
    std::ranges::stable_sort(causes, {}, [this](const Cause& cause) {
      return std::tuple(-std::ssize(cause.tests), cause.function.empty(),
                        tests_of_[cause.function]);
    });
    return causes;
  }

 private:
  void add_failure(const TestResult& test) {
    // A call that gives an error is to blame, whatever the test was about.
    const std::string call = failed_call_of(test);
    for (const std::string& name : call.empty() ? test.covers : Strings{call}) {
      add_to("function " + name, test, name).function = name;
    }
    if (test.signature.empty()) return;
    // One crash reads much like another, so it takes the same suite too.
    const std::string suite = test.outcome == Status::fail ? "" : suite_of(test.name) + ": ";
    add_to("alike " + suite + test.signature.front(), test, suite + first_complaint(test));
  }

  Cause& add_to(const std::string& key, const TestResult& test, const std::string& title) {
    Cause& cause = by_key_[key];
    if (cause.tests.empty()) cause.title = title;
    if (cause.tests.empty() || cause.tests.back() != &test) cause.tests.push_back(&test);
    return cause;
  }

  std::map<std::string, Cause> by_key_;
  std::map<std::string, std::size_t> tests_of_;
};

}  // namespace

std::string title_of_broken_call(const TestResult& result) {
  return broken_call_of(result) + " is broken, and the tests rely on it";
}

std::vector<Cause> causes_of(const Results& results) {
  std::vector<Cause> causes;
  std::set<const TestResult*> placed;
  const auto keep = [&](Cause cause) {
    placed.insert(cause.tests.begin(), cause.tests.end());
    causes.push_back(std::move(cause));
  };
  const auto is_open = [&placed](const TestResult& test) {
    return is_unexpected(test.status) && !placed.contains(&test);
  };

  const auto basic = std::ranges::find(results.tests, kBasicCallsWork, &TestResult::name);
  if (basic != results.tests.end() && is_open(*basic)) keep(basic_call_cause(*basic, results));

  Candidates candidates(results);
  for (const TestResult& test : results.tests) {
    if (is_open(test)) candidates.add(test);
  }
  for (Cause& cause : std::move(candidates).likeliest_first()) {
    std::erase_if(cause.tests, [&](const TestResult* test) { return !is_open(*test); });
    if (cause.tests.size() > 1) keep(std::move(cause));
  }
  for (const TestResult& test : results.tests) {
    if (is_open(test)) keep({test.name, "", {&test}});
  }
  std::ranges::stable_sort(causes, {}, [](const Cause& cause) {
    return std::tuple(!cause.is_basic_call(), !reports_unbuilt_file(cause.tests.front()->name),
                      -std::ssize(cause.tests));
  });
  return causes;
}

}  // namespace runner
