#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/results/attempt.h"
#include "runner/support/pattern.h"

namespace runner {

// "40", "2%" or "40 + 2%".
struct Allowance {
  double amount = 0;
  double percent = 0;

  // Throws InvalidRun.
  static Allowance parse(const std::string& text);
  long double of(long double whole) const { return amount + whole * percent / 100; }
};

struct WayToFail {
  Status how = Status::fail;  // fail, crash or timeout
  Pattern message;
  bool unwritten = false;  // excuses results that were never written
  // These pin a comparison of many values to what the defect does.
  Pattern values{};                    // occurs in the line of each wrong value
  std::optional<Allowance> off_by{};   // how far each is from the right value
  std::optional<Allowance> at_most{};  // how many are wrong

  bool is_pinned() const { return !values.source().empty() || off_by || at_most; }
};

struct Excuse {
  const WayToFail* way = nullptr;  // the first that was needed; null if the check is not excused
  std::string objection{};         // then, what they do not describe
};

// Whether the ways, between them, describe all that the check found.
Excuse excuse_for(const FailedCheck& check, const std::vector<const WayToFail*>& ways);

// Whether the way describes the check, or at least one of its wrong values.
bool describes_part_of(const WayToFail& way, const FailedCheck& check);

// Whether it tells of wrong, unwritten or overwritten memory.
bool is_about_values(const FailedCheck& check);

// The ways that describe a failure that a run recorded.
std::vector<WayToFail> ways_of(const TestResult& test);

}  // namespace runner
