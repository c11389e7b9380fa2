#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/reference/accuracy.h"
#include "common/reference/math_functions.h"

// Counts the results of a math function that miss its limit, and finds the worst of them.
namespace hipcts::reference {

struct ErrorLimit {
  const char* source = "";
  double ulps = 0;
  // For a limit that depends on the input.
  Tolerance (*varying)(const MathInput&, double ulps) = nullptr;

  Tolerance at(const MathInput& input) const {
    return varying != nullptr ? varying(input, ulps) : Tolerance{ulps};
  }
};

// What is promised where an argument or the true value is zero, infinite or NaN.
enum class SpecialCases {
  annex_f,   // a value that the type holds comes out exactly, with its sign
  extremes,  // zero, infinity and NaN come out exactly; a zero at an ordinary x may have any sign
  none,      // the limit alone
};

struct AccuracyPromise {
  const MathFunction* function = nullptr;
  int arity = 1;
  ErrorLimit limit;
  SpecialCases special_cases = SpecialCases::annex_f;
  bool has_integer_result = false;
};

class AccuracyTally {
 public:
  // Each has its own count, so that a defect in one can't hide a defect in another.
  enum Kind { kNormal, kSubnormal, kSpecial, kKinds };

  struct Result {
    MathInput input;
    double got = 0;
    long double exact = 0;
    Tolerance tolerance;
    double error = -1;  // in the tolerance's unit
  };

  struct Count {
    std::uint64_t checked = 0;
    std::uint64_t wrong = 0;
    std::vector<Result> first_wrong;
  };

  // Arguments of a function of one float, and what came back for each.
  struct FloatBlock {
    static constexpr std::size_t kSize = 256;
    std::array<double, kSize> arguments;
    std::array<double, kSize> got;
  };

  explicit AccuracyTally(const AccuracyPromise& promise) : promise_(promise) {}

  void add(const MathInput& input, double got);
  // As add() for each, in the time that 2^32 of them allow.
  void add_block(const FloatBlock& block, Rounding mode);
  // For a value that may be no result at all. It is right only if the true value is close to it,
  // however wide the limit.
  void add_suspect(const MathInput& input, double got);

  // For one thread's share of the inputs: a tally with no counts, to be merged into this one.
  AccuracyTally share() const;
  void merge(const AccuracyTally& share);

  const Count& count(Kind kind) const { return counts_[kind]; }
  // Among the results that are not special cases. Its error is negative if there was none.
  const Result& worst(bool absolute) const { return worst_[absolute]; }
  // The true value, correctly rounded.
  double wanted(const Result& result) const;

 private:
  Kind kind_of(const MathInput& input, double magnitude) const;
  bool is_exact_case(const Result& result) const;
  bool is_same_value(const MathInput& input, double got, double want) const;
  double unremarkable_error(Tolerance tolerance) const;
  bool is_unremarkable(const MathInput& input, double got, double estimate) const;
  bool decide_by_estimate(const MathInput& input, double got, double estimate, Kind kind);
  void add_estimated(const MathInput& input, double got, double estimate);
  void add_exactly(const MathInput& input, double got, Tolerance tolerance);
  void measure(Result& result, Kind kind);

  AccuracyPromise promise_;
  std::array<Count, kKinds> counts_;
  std::array<Result, 2> worst_;
};

}  // namespace hipcts::reference
