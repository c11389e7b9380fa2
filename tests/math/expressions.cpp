#include "common/harness.h"

namespace hipcts {
namespace {

// In half of the rows the sum cancels, which leaves just the product's rounding error, if it was
// kept.
template <typename Real>
std::vector<std::tuple<Real, Real, Real>> products_and_addends() {
  std::vector<std::tuple<Real, Real, Real>> rows;
  Random random;
  for (std::size_t i = 0; i < random_count(); ++i) {
    const auto x = static_cast<Real>(random.between(-4, 4));
    const auto y = static_cast<Real>(random.between(-4, 4));
    rows.emplace_back(x, y, i % 2 == 0 ? -(x * y) : static_cast<Real>(random.between(-4, 4)));
  }
  return rows;
}

template <typename Real>
void expect_fused_or_not(const char* name) {
  const auto objection = [](const std::tuple<Real, Real, Real>& row, Real got) {
    const auto [x, y, z] = row;
    const bool is_allowed = same_value(got, x * y + z) || same_value(got, std::fma(x, y, z));
    return is_allowed ? std::optional<std::string>()
                      : show(x * y + z) + " or, fused, " + show(std::fma(x, y, z));
  };
  expect_allowed<Real>(name, objection, products_and_addends<Real>());
}

template <typename Real>
void expect_not_fused(const char* name) {
  expect_matches(
      name, [](Real x, Real y, Real z) { return x * y + z; }, products_and_addends<Real>());
}

CONFORMANCE_TEST(Contraction, OperatorsAreRoundedOnceOrTwice,
                 promises("x * y + z is either fused, or rounded after each operator.",
                          document("C standard, contracted expressions"))) {
  expect_fused_or_not<float>("float x * y + z");
  expect_fused_or_not<double>("double x * y + z");
}

CONFORMANCE_TEST(Contraction, FloatIntrinsicsAreNeverFused, covers("__fadd_rn", "__fmul_rn"),
                 promises("The compiler never merges __fmul_rn and __fadd_rn into a multiply-add.",
                          cuda_guide("Intrinsic Functions"))) {
  expect_not_fused<float>("__fadd_rn(__fmul_rn(x, y), z)");
}

CONFORMANCE_TEST(Contraction, DoubleIntrinsicsAreNeverFused, covers("__dadd_rn", "__dmul_rn"),
                 promises("The compiler never merges __dmul_rn and __dadd_rn into a multiply-add.",
                          cuda_guide("Intrinsic Functions"))) {
  expect_not_fused<double>("__dadd_rn(__dmul_rn(x, y), z)");
}

// The compiler turns the pair into one instruction. C's fmax ignores a NaN.
CONFORMANCE_TEST(Clamp, KeepsAValueBetweenTwoConstants, covers("fminf", "fmaxf"),
                 promises("fminf(fmaxf(x, 2), 4) clamps x, and gives 2 for NaN.",
                          document("C standard, Annex F, fmax and fmin"))) {
  const std::vector<float> values{NAN, -INFINITY, -3, 0, 1.75, 2, 2.25, 3, 4, 4.5, INFINITY};
  expect_matches(
      "fminf(fmaxf(x, 2), 4)", [](float x) { return std::fmin(std::fmax(x, 2.0F), 4.0F); }, values);
}

// Refining the hardware's estimate hides a lane's error for any other argument.
CONFORMANCE_TEST(
    ReciprocalRoot, OfZeroAndInfinityIsExactInEveryLane, covers("rsqrt"),
    promises("rsqrt gives infinity for a zero, with its sign, and 0 for infinity, in every lane.",
             cuda_api("rsqrt"))) {
  for (const double value : {0.0, -0.0, HUGE_VAL}) {
    expect_matches(
        "math rsqrt", [](double x) { return 1 / std::sqrt(x); }, std::vector(128, value));
  }
}

// What the tag does to the payload is up to the implementation.
template <typename Bits>
void expect_quiet_nan(const char* name, Bits quiet_nan) {
  using Tag = std::array<char, 16>;
  const std::vector<Tag> tags{{""}, {"0"}, {"1"}, {"017"}, {"0x7f"}, {"4294967295"}, {"word"}};
  const auto objection = [=](const Tag& /*tag*/, Bits got) {
    return (got & quiet_nan) == quiet_nan ? std::optional<std::string>() : "a quiet NaN";
  };
  expect_result_type(name);
  expect_allowed<Bits>(name, objection, tags);
}

CONFORMANCE_TEST(Nan, IsQuietForAnyTag, covers("nanf", "nan"),
                 promises("nanf and nan return a quiet NaN, whatever string they get.",
                          document("C standard, the nan functions"))) {
  expect_quiet_nan<std::uint32_t>("nanf", 0x7FC00000);
  expect_quiet_nan<std::uint64_t>("nan", 0x7FF8000000000000);
}

// Eleven bits hold every argument and result here.
CONFORMANCE_TEST(Float16Overloads, FmaGivesExactResults, covers("fma"),
                 promises("fma of _Float16 gives x * y + z exactly where the type holds it.",
                          document("IEEE 754, fusedMultiplyAdd"))) {
  require_amd("_Float16");
  const std::vector<float> values{-31, -7, -1.5, -1, 1, 2, 2.5, 13};
  expect_matches(
      "fma of _Float16", [](float x, float y, float z) { return x * y + z; },
      combinations(values, values, values));
}

CONFORMANCE_TEST(Float16Overloads, PowIsAccurate, covers("pow"),
                 promises("pow of a _Float16 and an int is within 4 ULP of the true value.",
                          document("OpenCL C, ULP values for half precision, pown"))) {
  require_amd("_Float16");
  const auto objection = [](const std::tuple<float, int>& row, float got) {
    const double want = std::pow(double{std::get<0>(row)}, std::get<1>(row));
    const bool is_near = std::abs(got - want) <= std::ldexp(4, std::ilogb(want) - 10);
    return is_near ? std::optional<std::string>() : show(want) + " within 4 ULP";
  };
  expect_allowed<float>("pow of _Float16", objection,
                        combinations(std::vector<float>{-5, -1.25, 0.375, 1, 2, 3.5},
                                     std::vector{-5, -2, -1, 0, 1, 2, 3, 6}));
}

}  // namespace
}  // namespace hipcts
