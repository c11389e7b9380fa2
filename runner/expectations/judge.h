#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "runner/expectations/expectation.h"
#include "runner/results/attempt.h"

namespace runner {

// What is expected of one test on the stack at hand.
class ExpectedOutcome {
 public:
  // A pass is unexpected if one of `entries` is named in `binding`. `before` is the baseline's
  // result, or null.
  ExpectedOutcome(std::vector<Expectation> entries, Strings binding, const TestResult* before,
                  Inputs inputs)
      : entries_(std::move(entries)),
        binding_(std::move(binding)),
        before_(before),
        inputs_(inputs) {}

  // The entry that says that the simulator cannot run the test, if any.
  const Expectation* unsimulated() const;

  // How long to wait for a known hang.
  std::optional<double> short_timeout() const;

  // Fills all of a result but the test's identity and its replay command.
  TestResult judge(const Attempt& attempt) const;

 private:
  Excuse excuse_for_all(const Attempt& attempt) const;
  void judge_skip(TestResult& result) const;
  void judge_pass(TestResult& result) const;
  void judge_failure(const Attempt& attempt, TestResult& result) const;

  std::vector<Expectation> entries_;
  Strings binding_;
  const TestResult* before_;
  Inputs inputs_;
};

// All tests of the program.
struct Catalogue {
  Names tests;
  std::unordered_map<std::string_view, const Strings*> covers;
};

// The expectations that apply to one stack, and a baseline, which overrides them.
class Judge {
 public:
  // `run` needs only its settings and stack. The baseline must outlive the judge.
  Judge(const std::vector<Expectation>& entries, const Results& run, const Results& baseline);

  // Changes with the entries that apply.
  std::string digest() const;

  ExpectedOutcome expected_of(const std::string& test) const;

  // A line for each glob that matches none of the program's tests. Absent areas share one.
  Strings unmatched(const Names& all_tests, const Strings& areas) const;

  // Adds the entries that name one of `selected`, and counts those that name one of `all`.
  void note_defects(const Names& selected, const Catalogue& all, Results& results) const;
  // Adds those that name a result of the run itself.
  void note_defects_of_run(Results& results) const;

  bool knows_defects_of_stack() const;

  // Whether some entry applies that has not been seen on this stack.
  bool is_stack_unseen() const;

 private:
  Stack stack_;
  Inputs inputs_;
  std::vector<Expectation> entries_;
  std::unordered_map<std::string, const TestResult*> baseline_;
};

}  // namespace runner
