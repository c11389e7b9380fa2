#include "common/reference/math_tally.h"

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

namespace hipcts::reference {
namespace {

constexpr std::size_t kMostKept = 1 << 14;
// An estimate decides a result only if its error is further than this from the limit, in parts of
// the limit. The worst estimates are those of Bessel functions beside their zeros.
constexpr double kMargin = 1.0 / 64;
// MPFR is too slow to confirm billions of wrong results, so only the first of a share are.
constexpr std::uint64_t kMostConfirmed = 256;

bool is_extreme(double value) { return value == 0 || !std::isfinite(value); }

// As a double that is zero or infinite only if the value is.
double magnitude_of(long double value) {
  const long double size = std::abs(value);
  if (size == 0 || !std::isfinite(size)) return static_cast<double>(size);
  return static_cast<double>(std::clamp<long double>(size, DBL_TRUE_MIN, DBL_MAX));
}

// Whether everything near `estimate` rounds to the float `got`.
inline bool surely_rounds_to(double got, double estimate, Rounding mode) {
  const auto rounds_to_it = [&](double value) {
    return is_identical(got, mode == Rounding::nearest_even ? static_cast<float>(value)
                                                            : rounded(kFloat, value, mode));
  };
  return rounds_to_it(estimate * (1 - 0x1p-45)) && rounds_to_it(estimate * (1 + 0x1p-45));
}

double binade_of(double value) {
  constexpr std::uint64_t kExponentField = 0x7FF0000000000000;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & kExponentField);
}

// As ulp_at, in the time that 2^32 calls allow.
double float_ulp_at(double value) {
  return std::clamp(binade_of(value), 0x1p-126, 0x1p127) * 0x1p-23;
}

using Doubles = std::array<double, AccuracyTally::FloatBlock::kSize>;

// Without an early exit, and with the answer in a double's bits, so that compilers vectorise it.
template <typename Predicate>
bool holds_for_each_index(Predicate holds) {
  std::uint64_t exceptions = 0;
  for (std::size_t i = 0; i < Doubles().size(); ++i) {
    exceptions |= std::bit_cast<std::uint64_t>(holds(i) ? 0.0 : 1.0);
  }
  return exceptions == 0;
}

bool are_normal_floats(const Doubles& values) {
  return holds_for_each_index([&](std::size_t i) {
    const double size = std::abs(values[i]);
    return std::min(size - FLT_MIN, FLT_MAX - size) >= 0;
  });
}

// For estimates that are normal floats.
bool are_within(double ulps, const Doubles& got, const Doubles& estimates) {
  return holds_for_each_index([&](std::size_t i) {
    return std::abs(got[i] - estimates[i]) <= ulps * 0x1p-23 * binade_of(estimates[i]);
  });
}

bool are_all(double value, const Doubles& values) {
  if (std::isnan(value))
    return holds_for_each_index([&](std::size_t i) { return std::isnan(values[i]); });
  std::uint64_t other_bits = 0;
  for (const double each : values) {
    other_bits |= std::bit_cast<std::uint64_t>(each) ^ std::bit_cast<std::uint64_t>(value);
  }
  return other_bits == 0;
}

}  // namespace

inline AccuracyTally::Kind AccuracyTally::kind_of(const MathInput& input, double magnitude) const {
  const double least = input.type.bits == 32 ? FLT_MIN : DBL_MIN;
  const bool has_real_result = !promise_.has_integer_result;
  bool is_special = has_real_result && is_extreme(magnitude);
  bool is_subnormal = has_real_result && magnitude != 0 && magnitude < least;
  for (int i = 0; i < promise_.arity; ++i) {
    const double argument = input.arguments[i];
    is_special = is_special || is_extreme(argument);
    is_subnormal = is_subnormal || (argument != 0 && std::abs(argument) < least);
  }
  // Annex F's one special case with ordinary arguments and result: pow(1, y).
  is_special = is_special || (promise_.arity == 2 && input.x() == 1 && magnitude == 1);
  if (is_special && promise_.special_cases != SpecialCases::none) return kSpecial;
  return is_subnormal ? kSubnormal : kNormal;
}

bool AccuracyTally::is_exact_case(const Result& result) const {
  if (is_extreme(magnitude_of(result.exact))) return true;
  return promise_.special_cases == SpecialCases::annex_f &&
         rounded(result.input.type, result.exact) == result.exact;
}

inline bool AccuracyTally::is_same_value(const MathInput& input, double got, double want) const {
  const bool may_have_any_sign =
      promise_.has_integer_result || (promise_.special_cases == SpecialCases::extremes &&
                                      (promise_.arity > 1 || !is_extreme(input.x())));
  return is_identical(got, want) || (may_have_any_sign && got == want);
}

double AccuracyTally::wanted(const Result& result) const {
  return rounded(promise_.has_integer_result ? kDouble : result.input.type, result.exact,
                 result.input.mode);
}

void AccuracyTally::measure(Result& result, Kind kind) {
  const bool absolute = result.tolerance.is_absolute;
  result.error = error_of(result.input.type, result.got, result.exact, result.tolerance);
  if (kind != kSpecial && result.error > worst_[absolute].error) worst_[absolute] = result;
}

// Up to it, an error is well inside the limit, and no worse than the worst so far.
inline double AccuracyTally::unremarkable_error(Tolerance tolerance) const {
  return std::min(tolerance.amount * (1 - kMargin), worst_[tolerance.is_absolute].error);
}

// Whether the estimate shows that `got` is right, and no worse than the worst so far.
inline bool AccuracyTally::is_unremarkable(const MathInput& input, double got,
                                           double estimate) const {
  const Tolerance tolerance = promise_.limit.at(input);
  if (tolerance.amount == 0) return surely_rounds_to(got, estimate, input.mode);
  if (std::isinf(got)) return got == static_cast<float>(estimate);
  const double unit = tolerance.is_absolute ? 1 : float_ulp_at(estimate);
  return std::abs(got - estimate) <= unremarkable_error(tolerance) * unit;
}

// Says whether the estimate is far enough from the limit, on either side, to decide the result.
bool AccuracyTally::decide_by_estimate(const MathInput& input, double got, double estimate,
                                       Kind kind) {
  Result result{input, got, estimate, promise_.limit.at(input)};
  const double limit = result.tolerance.amount;
  const Result worst_before = worst_[result.tolerance.is_absolute];
  measure(result, kind);
  if (result.error < limit * (1 - kMargin)) return true;
  Count& count = counts_[kind];
  if (count.wrong >= kMostConfirmed && result.error > (limit == 0 ? 1 : limit) * (1 + kMargin)) {
    if (++count.wrong <= kMostKept) count.first_wrong.push_back(result);
    return true;
  }
  worst_[result.tolerance.is_absolute] = worst_before;
  return false;
}

inline void AccuracyTally::add_estimated(const MathInput& input, double got, double estimate) {
  const Kind kind = kind_of(input, std::abs(estimate));
  const bool is_measured = kind != kSpecial && !promise_.has_integer_result;
  if (is_same_value(input, got, estimate) ||
      (is_measured &&
       (is_unremarkable(input, got, estimate) || decide_by_estimate(input, got, estimate, kind)))) {
    ++counts_[kind].checked;
  } else {
    add_exactly(input, got, promise_.limit.at(input));
  }
}

void AccuracyTally::add(const MathInput& input, double got) {
  if (input.type.bits == 32 && promise_.function->estimate != nullptr) {
    add_estimated(input, got, promise_.function->estimate(input.x()));
  } else {
    add_exactly(input, got, promise_.limit.at(input));
  }
}

// Nearly every block is all of one of two kinds, which loops without branches can tell.
void AccuracyTally::add_block(const FloatBlock& block, Rounding mode) {
  MathInput input{{}, kFloat, mode};
  const auto input_at = [&](std::size_t i) -> const MathInput& {
    input.arguments[0] = block.arguments[i];
    return input;
  };
  const auto estimate_of = promise_.function->estimate;
  if (estimate_of == nullptr) {
    for (std::size_t i = 0; i < FloatBlock::kSize; ++i) add(input_at(i), block.got[i]);
    return;
  }
  Doubles estimates;
  std::ranges::transform(block.arguments, estimates.begin(), estimate_of);
  const auto are_unremarkable = [&] {
    if (promise_.has_integer_result) return are_within(0, block.got, estimates);
    const double ulps =
        promise_.limit.varying == nullptr ? unremarkable_error({promise_.limit.ulps}) : 0;
    return are_within(std::max(0.0, ulps), block.got, estimates) ||
           holds_for_each_index([&](std::size_t i) {
             return is_unremarkable(input_at(i), block.got[i], estimates[i]);
           });
  };
  if (are_normal_floats(block.arguments)) {
    if (are_normal_floats(estimates) && are_unremarkable()) {
      counts_[kNormal].checked += FloatBlock::kSize;
      return;
    }
    if (is_extreme(estimates[0]) && are_all(estimates[0], estimates) &&
        are_all(estimates[0], block.got)) {
      counts_[kind_of(input_at(0), std::abs(estimates[0]))].checked += FloatBlock::kSize;
      return;
    }
  }
  for (std::size_t i = 0; i < FloatBlock::kSize; ++i)
    add_estimated(input_at(i), block.got[i], estimates[i]);
}

void AccuracyTally::add_suspect(const MathInput& input, double got) {
  const bool is_close = std::abs(promise_.function->exact(input) - got) <= std::abs(got) / 1024;
  add_exactly(input, got, is_close ? promise_.limit.at(input) : Tolerance{});
}

void AccuracyTally::add_exactly(const MathInput& input, double got, Tolerance tolerance) {
  Result result{input, got, promise_.function->exact(input), tolerance};
  const Kind kind = kind_of(input, magnitude_of(result.exact));
  if (kind == kSpecial && is_exact_case(result)) result.tolerance = {};
  measure(result, kind);
  const double want = wanted(result);
  const bool is_right = is_accurate(input.type, got, result.exact, want, result.tolerance) ||
                        is_same_value(input, got, want);
  Count& count = counts_[kind];
  ++count.checked;
  if (!is_right && ++count.wrong <= kMostKept) count.first_wrong.push_back(result);
}

AccuracyTally AccuracyTally::share() const {
  AccuracyTally share(promise_);
  share.worst_ = worst_;
  return share;
}

void AccuracyTally::merge(const AccuracyTally& share) {
  for (int kind = 0; kind < kKinds; ++kind) {
    Count& count = counts_[kind];
    count.checked += share.counts_[kind].checked;
    count.wrong += share.counts_[kind].wrong;
    for (const Result& result : share.counts_[kind].first_wrong) {
      if (count.first_wrong.size() < kMostKept) count.first_wrong.push_back(result);
    }
  }
  for (const bool absolute : {false, true}) {
    if (share.worst_[absolute].error > worst_[absolute].error) {
      worst_[absolute] = share.worst_[absolute];
    }
  }
}

}  // namespace hipcts::reference
