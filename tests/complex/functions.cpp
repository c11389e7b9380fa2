#include <complex>

#include "common/harness.h"

namespace hipcts {
namespace {

// Eleven more bits than double, and room for any product of two.
using Wide = std::complex<long double>;
using Operands = std::array<Wide, 3>;

template <typename Real>
using Pair = std::array<Real, 2>;

// Where the parts of the operands lie.
enum class Range {
  any,       // infinities and NaN too
  moderate,  // no square overflows or underflows
  extreme,   // squares do, though the result does not
};

struct Function {
  RowName float_name;
  const char* double_name;
  const char* gives;
  int arity = 1;
  bool is_real = false;
  Wide (*exact)(const Operands&);
  // The distance from the exact result, in units of roundoff times `scale`. 0 asks for each part to
  // be correctly rounded. docs/math.md derives these.
  double limit = 0;
  long double (*scale)(const Operands&) = nullptr;  // the exact result's modulus if null
  bool has_extreme_range = false;
};

Wide product(const Operands& z) { return z[0] * z[1]; }
Wide quotient(const Operands& z) { return z[0] / z[1]; }

const Function kFunctions[] = {
    {.float_name = "hipCrealf",
     .double_name = "hipCreal",
     .gives = "the real part",
     .is_real = true,
     .exact = [](const Operands& z) -> Wide { return z[0].real(); }},
    {.float_name = "hipCimagf",
     .double_name = "hipCimag",
     .gives = "the imaginary part",
     .is_real = true,
     .exact = [](const Operands& z) -> Wide { return z[0].imag(); }},
    {.float_name = "hipConjf",
     .double_name = "hipConj",
     .gives = "the conjugate",
     .exact = [](const Operands& z) { return std::conj(z[0]); }},
    {.float_name = "hipCmulf",
     .double_name = "hipCmul",
     .gives = "p * q",
     .arity = 2,
     .exact = product,
     .limit = 3},
    {.float_name = "hipCdivf",
     .double_name = "hipCdiv",
     .gives = "p / q",
     .arity = 2,
     .exact = quotient,
     .limit = 12,
     .has_extreme_range = true},
    {.float_name = "hipCabsf",
     .double_name = "hipCabs",
     .gives = "|z|",
     .is_real = true,
     .exact = [](const Operands& z) -> Wide { return std::abs(z[0]); },
     .limit = 4,
     .has_extreme_range = true},
    {.float_name = "hipCsqabsf",
     .double_name = "hipCsqabs",
     .gives = "|z|^2",
     .is_real = true,
     .exact = [](const Operands& z) -> Wide { return std::norm(z[0]); },
     .limit = 9},
    {.float_name = "hipCfmaf",
     .double_name = "hipCfma",
     .gives = "p * q + r",
     .arity = 3,
     .exact = [](const Operands& z) { return z[0] * z[1] + z[2]; },
     .limit = 5,
     .scale = [](const Operands& z) { return std::abs(z[0] * z[1]) + std::abs(z[2]); }},
};

const Function kStandardOperators[] = {
    {.float_name = "std::complex<float> *",
     .double_name = "std::complex<double> *",
     .gives = "p * q",
     .arity = 2,
     .exact = product,
     .limit = 3},
    {.float_name = "std::complex<float> /",
     .double_name = "std::complex<double> /",
     .gives = "p / q",
     .arity = 2,
     .exact = quotient,
     .limit = 12},
};

const Citation kComplexApi = hip_manual("HIP complex math API");
const Citation kDerivedLimit = document("no document for the limit, which docs/math.md derives");

template <typename Real>
std::vector<std::array<Pair<Real>, 3>> operands_in(Range range) {
  const std::vector<Real> edges = key_values<Real>();
  constexpr int kMost = std::numeric_limits<Real>::max_exponent;
  Random random;
  std::vector<std::array<Pair<Real>, 3>> rows(by_level(256, 4096, 1 << 20));
  for (auto& row : rows) {
    const double far = random.between(0.6, 0.8) * (random.below(2) == 0 ? kMost : -kMost);
    const double centre = range == Range::extreme ? far : random.between(-0.2, 0.2) * kMost;
    const auto part = [&]() -> Real {
      if (range == Range::any) {
        return random.below(4) == 0 ? random.pick(edges) : random_value<Real>(random);
      }
      const double spread = random.below(2) == 0 ? 1 : 12;
      return (random.below(2) == 0 ? 1 : -1) * std::exp2(centre + random.between(-spread, spread));
    };
    for (Pair<Real>& operand : row) {
      operand = {part(), part()};
      if (random.below(8) == 0) operand.at(random.below(2)) = 0;
    }
  }
  return rows;
}

template <typename Real>
void check(const Function& function, const char* name, Range range) {
  const auto rows = operands_in<Real>(range);
  std::vector<detail::Column> columns;
  columns.reserve(function.arity);
  for (int i = 0; i < function.arity; ++i) {
    columns.push_back({&rows[0][i], sizeof(Pair<Real>), sizeof rows[0]});
  }
  const std::size_t parts = function.is_real ? 1 : 2;
  std::vector<Real> results(rows.size() * parts);
  detail::map_on_device(name, columns, rows.size(), results.data(), parts * sizeof(Real));

  Differences differences(name, std::source_location::current());
  const auto input_text = [&](std::size_t row) {
    std::string text = "input " + show(rows[row][0]);
    for (int i = 1; i < function.arity; ++i) text += ", " + show(rows[row][i]);
    return text;
  };
  double worst = 0;
  std::size_t worst_row = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    Operands z;
    for (int i = 0; i < 3; ++i) z[i] = {rows[row][i][0], rows[row][i][1]};
    const Wide exact = function.exact(z);
    const Pair<Real> want{static_cast<Real>(exact.real()), static_cast<Real>(exact.imag())};
    const Pair<Real> got{results[row * parts], function.is_real ? 0 : results[row * parts + 1]};
    if (function.limit == 0) {
      if (same_value(got, want)) continue;
    } else {
      const long double scale = function.scale != nullptr ? function.scale(z) : std::abs(exact);
      const double error = std::abs(Wide(got[0], got[1]) - exact) / scale /
                           (std::numeric_limits<Real>::epsilon() / 2);
      if (!(error <= worst)) worst_row = row;
      worst = std::fmax(worst, std::fmin(error, std::numeric_limits<double>::max()));
      if (error <= function.limit) continue;
    }
    differences.add(row, [&] {
      return fmt::format("{}: got {}, want {} within {} roundoffs", input_text(row),
                         show_result(got), show(want), function.limit);
    });
  }
  differences.report(rows.size());
  if (function.limit == 0) return;
  record({"worst error", std::round(100 * worst) / 100, "roundoffs", Measurement::Kind::error,
          fmt::format("{}, {}", name, input_text(worst_row))});
}

template <typename Real>
void add_function_tests(const Function& function, const char* name) {
  const char* type = std::is_same_v<Real, float> ? "hipFloatComplex" : "hipDoubleComplex";
  const std::string gives = fmt::format("{} gives {}", name, function.gives);
  const Trait promise =
      function.limit == 0
          ? promises(gives + " exactly.", kComplexApi)
          : promises(fmt::format("{} within {:g} roundoffs.", gives, function.limit),
                     kComplexApi + kDerivedLimit);
  add_test("ComplexFunction", name, {covers(name, type), promise, from_row(function.float_name)},
           [&function, name] {
             expect_result_type(name);
             check<Real>(function, name, function.limit == 0 ? Range::any : Range::moderate);
           });
  // HIP defines these by their values, and cuComplex.h says that it scales to reach them.
  if (function.has_extreme_range) {
    add_test("ComplexAvoidsUndueOverflow", name,
             {covers(name),
              promises(gives + " even where the squares of the parts overflow or underflow.",
                       kComplexApi + document("CUDA's cuComplex.h")),
              from_row(function.float_name), from_level(Level::standard)},
             [&function, name] { check<Real>(function, name, Range::extreme); });
  }
}

CONFORMANCE_TABLE(ComplexFunctions) {
  for (const Function& function : kFunctions) {
    add_function_tests<float>(function, function.float_name.c_str());
    add_function_tests<double>(function, function.double_name);
  }
}

CONFORMANCE_TEST(
    StandardComplex, MultipliesAndDividesOnTheDevice,
    promises("In device code, std::complex multiplies within 3 roundoffs and divides within 12.",
             document("C++ standard, [complex.ops]") + kDerivedLimit),
    from_level(Level::standard)) {
  require_amd("std::complex in device code");
  for (const Function& function : kStandardOperators) {
    check<float>(function, function.float_name.c_str(), Range::moderate);
    check<double>(function, function.double_name, Range::moderate);
  }
}

// Each part of the result is `combine` of the operands' parts, in the type's own arithmetic.
template <typename Real>
void check_by_parts(const char* name, Real (*combine)(Real, Real)) {
  std::vector<std::tuple<Pair<Real>, Pair<Real>>> rows;
  for (const auto& row : operands_in<Real>(Range::any)) rows.emplace_back(row[0], row[1]);
  const auto want = [=](Pair<Real> p, Pair<Real> q) {
    return Pair<Real>{combine(p[0], q[0]), combine(p[1], q[1])};
  };
  expect_result_type(name);
  expect_matches(name, want, rows);
}

template <typename Real>
void check_make(const char* name) {
  expect_result_type(name);
  expect_matches(
      name, [](Real x, Real y) { return Pair<Real>{x, y}; }, argument_patterns<Real, Real>());
}

template <typename To, typename From>
void check_conversion(const char* name) {
  std::vector<Pair<From>> rows;
  for (const auto& [x, y] : argument_patterns<From, From>()) rows.push_back({x, y});
  const auto want = [](Pair<From> p) {
    return Pair<To>{static_cast<To>(p[0]), static_cast<To>(p[1])};
  };
  expect_result_type(name);
  expect_matches(name, want, rows);
}

CONFORMANCE_TABLE(ComplexParts) {
  static constexpr auto kAdd = [](auto a, auto b) { return a + b; };
  static constexpr auto kSubtract = [](auto a, auto b) { return a - b; };
  struct Row {
    RowName function;
    const char* does;
    void (*check)(const char* name);
  };
  const Row rows[] = {
      {"hipCaddf", "adds part by part",
       [](const char* name) { check_by_parts<float>(name, kAdd); }},
      {"hipCadd", "adds part by part",
       [](const char* name) { check_by_parts<double>(name, kAdd); }},
      {"hipCsubf", "subtracts part by part",
       [](const char* name) { check_by_parts<float>(name, kSubtract); }},
      {"hipCsub", "subtracts part by part",
       [](const char* name) { check_by_parts<double>(name, kSubtract); }},
      {"make_hipComplex", "takes the real part, then the imaginary one", check_make<float>},
      {"make_hipFloatComplex", "takes the real part, then the imaginary one", check_make<float>},
      {"make_hipDoubleComplex", "takes the real part, then the imaginary one", check_make<double>},
      {"hipComplexDoubleToFloat", "rounds each part to float", check_conversion<float, double>},
      {"hipComplexFloatToDouble", "converts each part exactly", check_conversion<double, float>},
  };
  for (const Row& row : rows) {
    add_test("ComplexFunction", row.function,
             {covers(row.function), promises(row.function + " " + row.does + ".", kComplexApi),
              from_row(row.function)},
             [row] { row.check(row.function.c_str()); });
  }
}

}  // namespace
}  // namespace hipcts
