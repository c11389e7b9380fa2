#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "runner/expectations/expectation.h"
#include "runner/results/attempt.h"

namespace runner {

// What is expected of one test on the stack at hand.
class Outlook {
 public:
  // A pass is unexpected if one of `entries` is named in `binding`.
  Outlook(std::vector<Expectation> entries, Strings binding)
      : entries_(std::move(entries)), binding_(std::move(binding)) {}

  // The entry that says that the simulator cannot run the test, if any.
  const Expectation* unsimulated() const;

  // How long to wait for a known hang.
  std::optional<double> short_timeout() const;

  // Fills all of a result but the test's identity and its replay command.
  TestResult judge(const Attempt& attempt) const;

 private:
  const Expectation* describing(Status how, const std::string& text) const;
  void judge_pass(TestResult& result) const;
  void judge_failure(const Attempt& attempt, TestResult& result) const;

  std::vector<Expectation> entries_;
  Strings binding_;
};

// The expectations that apply to one stack, and a baseline, which overrides them.
class Judge {
 public:
  Judge(const std::vector<Expectation>& entries, const Stack& stack,
        const std::vector<TestResult>& baseline);

  Outlook outlook_for(const std::string& test) const;

  // A line for each glob that matches none of the program's tests. Absent areas share one.
  Strings unmatched(const Strings& all_tests, const Strings& areas) const;

  // Adds the entries that `tests` name.
  void note_defects(const Strings& tests, std::map<std::string, DefectNote>& notes) const;

  bool knows_defects_of_stack() const;

  // Whether some entry applies that has not been seen on this stack.
  bool is_stack_unseen() const;

 private:
  Stack stack_;
  std::vector<Expectation> entries_;
  std::unordered_map<std::string, const TestResult*> baseline_;
};

}  // namespace runner
