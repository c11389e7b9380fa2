#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/results/defect.h"
#include "runner/results/stack.h"
#include "runner/support/error.h"
#include "runner/support/text.h"

namespace runner {

enum class Status { pass, skip, known, fail, crash, timeout, flaky, fixed, error };

inline constexpr std::array kStatusNames{"pass",    "skip",  "known", "fail", "crash",
                                         "timeout", "flaky", "fixed", "error"};

std::string name_of(Status status);
std::optional<Status> status_named(const std::string& name);
bool is_unexpected(Status status);
bool has_passed(Status status);
// The stack did wrong, whether or not that was expected.
bool has_failed(Status status);
inline bool is_unexpected_failure(Status status) {
  return has_failed(status) && is_unexpected(status);
}

struct Measurement {
  std::string name;
  double value = 0;
  std::string unit;
  std::string kind;  // "error", "time" or "count"
  std::string detail;
};

// A fault that belongs to no single test is a result of this area, which exists only if it failed.
inline constexpr const char* kAreaOfRun = "hipcts";
inline constexpr const char* kWorkersExitCleanly = "Run.WorkersExitCleanly";
inline constexpr const char* kKeepsItsDevices = "Run.HasTheDevicesOfTheBaseline";
inline constexpr const char* kBasicCallsWork = "Run.BasicCallsWork";

// In place of a defect's id, for a failure that only the baseline knows.
inline constexpr const char* kBaselineDefect = "baseline";

inline constexpr const char* kBasicsSuite = "Basics";

inline std::string suite_of(const std::string& test) { return test.substr(0, test.find('.')); }
// The test stands for a file that did not compile, and for the tests that it held.
inline bool reports_unbuilt_file(const std::string& test) { return test.starts_with("Build."); }
// The test checks a call that the others rely on.
inline bool checks_basic_call(const std::string& test) { return suite_of(test) == kBasicsSuite; }

// Where a test is written, and what it holds the stack to. Any of it may be empty.
struct Origin {
  std::string source;
  std::string promise;
  std::string written_in;

  std::string promise_in_words() const {
    return promise.empty() ? "" : promise + " (" + written_in + ")";
  }
};

struct TestResult {
  std::string name;
  std::string area;
  Origin origin;
  Strings covers;
  Status status = Status::pass;
  Status outcome = Status::pass;  // before expectations: never known, flaky or fixed
  double seconds = 0;
  std::uint64_t values_checked = 0;
  std::optional<std::uint64_t> wrong_values;  // absent if it may change from run to run
  std::string message;
  std::string defect;
  Strings other_defects;   // beside `defect`, those that describe a part of its known failure
  Strings absent_defects;  // listed for this stack, but never seen on it, and the test passed
  std::string left_out;    // the label that --allow lacked
  Strings calls;           // the last HIP calls before its first failure
  std::string output;
  std::string replay;
  Strings damaged_by;
  bool not_rerun = false;  // the runner chose not to run this failure again alone
  Strings signature;       // patterns that recognise this failure again
  std::vector<Measurement> measurements;

  // The calls, the promise, the source and the replay command, a line each.
  std::string explanation(const std::string& indent) const;

  // The defects of a known failure.
  Strings failed_through() const;

  bool is_of_run() const { return area == kAreaOfRun; }
  bool ran() const { return outcome != Status::skip && outcome != Status::error; }
  // It was skipped for a lack in the stack, and not because the user left it out.
  bool could_not_run() const { return outcome == Status::skip && left_out.empty(); }
};

struct Shard {
  static constexpr int kMaxCount = 10000;

  int index = 1;
  int count = 1;

  bool operator==(const Shard&) const = default;
};

struct Results {
  std::uint64_t seed = 1;
  std::string level;
  int repeat = 1;
  Strings arguments;  // those after "--"
  Shard shard;
  std::string selection;  // a digest of the selected names, before sharding
  std::size_t selected = 0;
  std::size_t above_level = 0;  // the tests that only the level kept from being selected
  bool complete = false;
  std::string stopped;  // why it is incomplete
  std::string started;
  double seconds = 0;
  Stack stack;
  Facts setup;  // what else decides a result: digests of the program, the expectations and so on
  bool stack_is_unseen = false;  // the listed defects were checked on other stacks only
  Strings warnings;
  std::map<std::string, Defect> defects;  // those that name a selected test
  std::size_t defects_of_stack = 0;       // those that name any test of the program
  std::vector<TestResult> tests;

  // Of the selected tests.
  std::size_t finished() const;
  bool has(const std::string& test) const;

  // It failed, and not just in what only CUDA promises.
  bool fails_conformance(const TestResult& test) const;
  std::size_t conformance_failures() const;

  // How many of the stack's defects name no selected test.
  std::size_t defects_without_test() const;
};

// How the inputs of two runs compare: with the same seed, with another, or at another level.
enum class Inputs { same, alike, unlike };
Inputs inputs_of(const Results& a, const Results& b);

// Whether `now` has more wrong values than chance explains.
bool is_more_wrong(const TestResult& before, const TestResult& now, Inputs inputs);

// "seed: 1 -> 2" for each setting that changes what a test does.
Strings setting_differences(const Results& a, const Results& b);

class Tally {
 public:
  Tally() = default;
  explicit Tally(const std::vector<TestResult>& tests);

  void add(Status status) { ++counts_[static_cast<int>(status)]; }
  std::size_t of(Status status) const { return counts_[static_cast<int>(status)]; }
  std::size_t where(bool (*predicate)(Status)) const;
  std::size_t total() const;

  // "12 pass, 1 known"
  std::string str() const;

 private:
  std::array<std::size_t, kStatusNames.size()> counts_{};
};

enum class Verdict { pass, fail, undecided };

struct Verdicts {
  Verdict conformance;
  Verdict regression;
};

std::string name_of(Verdict verdict);
Verdicts verdicts_of(const Results& results);
ExitStatus exit_status_of(const Results& results, bool strict);

}  // namespace runner
