#include "common/harness.h"
#include "tests/math/accuracy.h"
#include "tests/math/function.h"
#include "tests/math/limits.h"

// The table: function, shape, domain, then the limit for float and, if it differs, for double.
namespace hipcts::math {
namespace {

using Rows = std::initializer_list<Function>;

constexpr Shape kUnary{"r"};
constexpr Shape kBinary{"rr"};
constexpr Shape kTernary{"rrr"};
constexpr Shape kPredicate{"r", 'b'};
constexpr Shape kRelation{"rr", 'b'};

constexpr Domain kAny{};
constexpr Domain kWide{-1000, 1000};
constexpr Domain kUnit{-1, 1};
constexpr Domain kPositive{0, 20};
constexpr Domain kBessel{0, 30};
constexpr Domain kLong{-1000, 1000, fits_long};
// C leaves open which zero is the larger.
constexpr Domain kOrdered{-10, 10, is_not_two_zeros};
constexpr Domain kWithinPi{-3.2, 3.2, is_within_pi};
constexpr Domain kFastLog{0, 4, is_positive_normal};
constexpr Domain kFromOrder{-200, 200, is_from_order, 0, 128};
constexpr Domain kTameArray{-10, 10, has_tame_squares, 1, 3};
constexpr Domain kWildArray{-10, 10, has_wild_squares, 1, 3};

Function exact(std::string name, Shape shape, const char* computes = nullptr, Domain domain = {}) {
  return {std::move(name), shape, domain, kExact, kExact, computes};
}

const Rows kStandard{
    {"acos", kUnary, kUnit, opencl(4)},
    {"acosh", kUnary, {1, 10}, cuda(4), opencl(4)},
    {"asin", kUnary, kUnit, opencl(4)},
    {"asinh", kUnary, kAny, opencl(4)},
    {"atan", kUnary, kAny, opencl(5)},
    {"atan2", kBinary, kAny, opencl(6)},
    {"atanh", kUnary, kUnit, opencl(5)},
    {"cbrt", kUnary, kAny, opencl(2)},
    {"cos", kUnary, {-100, 100}, opencl(4)},
    {"cosh", kUnary, {-720, 720}, opencl(4)},
    {"erf", kUnary, {-6, 6}, opencl(16)},
    {"erfc", kUnary, {-6, 28}, opencl(16)},
    {"exp", kUnary, {-750, 720}, opencl(3)},
    {"exp2", kUnary, {-1080, 1030}, opencl(3)},
    {"expm1", kUnary, {-100, 720}, opencl(3)},
    {"hypot", kBinary, kAny, opencl(4)},
    {"lgamma", kUnary, {-30, 30}, cuda(6, log_gamma), cuda(4, log_gamma)},
    {"log", kUnary, kPositive, opencl(3)},
    {"log10", kUnary, kPositive, opencl(3)},
    {"log1p", kUnary, {-1, 4}, opencl(2)},
    {"log2", kUnary, kPositive, opencl(3)},
    {"pow", kBinary, {-4, 30}, opencl(16)},
    {"sin", kUnary, {-100, 100}, opencl(4)},
    {"sinh", kUnary, {-720, 720}, opencl(4)},
    {"tan", kUnary, {-100, 100}, opencl(5)},
    {"tanh", kUnary, {-20, 20}, opencl(5)},
    {"tgamma", kUnary, {0, 175, is_not_negative}, opencl(16)},
    {"tgamma/negative", kUnary, {-190, 0, is_negative}, opencl(16)},

    exact("ceil", kUnary),
    exact("copysign", kBinary),
    exact("fabs", kUnary),
    exact("fdim", kBinary),
    exact("floor", kUnary),
    exact("fma", kTernary),
    exact("fmax", kBinary, "fmax", kOrdered),
    exact("fmin", kBinary, "fmin", kOrdered),
    exact("fmod", kBinary),
    exact("frexp", kUnary),
    exact("frexp.exponent", {"r", 'i'}, nullptr, {-1000, 1000, is_finite}),
    exact("ilogb", {"r", 'i'}),
    exact("ldexp", {"ri"}),
    exact("llrint", {"r", 'l'}, "rint", kLong),
    exact("llround", {"r", 'l'}, "round", kLong),
    exact("logb", kUnary),
    exact("lrint", {"r", 'l'}, "rint", kLong),
    exact("lround", {"r", 'l'}, "round", kLong),
    exact("modf", kUnary),
    exact("modf.whole", kUnary, "trunc"),
    exact("nearbyint", kUnary, "rint", kWide),
    exact("nextafter", kBinary),
    exact("remainder", kBinary),
    exact("remquo", kBinary, "remainder"),
    exact("remquo.quotient", {"rr", 'i'}, nullptr, {-100, 100, has_quotient}),
    exact("rint", kUnary, "rint", kWide),
    exact("round", kUnary, "round", kWide),
    exact("scalbln", {"rl"}, "ldexp"),
    exact("scalbln/beyond_int", {"rl"}, "ldexp", {-10, 10, is_beyond_int, -0x1p62, 0x1p62}),
    exact("scalbn", {"ri"}, "ldexp"),
    exact("sqrt", kUnary, "sqrt", kPositive),
    exact("trunc", kUnary),
};

// OpenCL C calls the norms `length`.
const Rows kBeyondC{
    {"cospi", kUnary, kAny, opencl(4)},
    {"cyl_bessel_i0", kUnary, {-720, 720}, cuda(6)},
    {"cyl_bessel_i1", kUnary, {0, 720, is_not_negative}, cuda(6)},
    {"cyl_bessel_i1/negative", kUnary, {-720, 0, is_negative}, cuda(6)},
    {"erfcinv", kUnary, {0, 2}, ocml(7), ocml(8)},
    {"erfcx", kUnary, {-28, 50}, ocml(6)},
    {"erfinv", kUnary, kUnit, ocml(3), ocml(8)},
    {"exp10", kUnary, {-325, 310}, opencl(3)},
    {"j0", kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {"j1", kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {"jn", {"ir"}, kFromOrder, cuda(0, oscillating_bessel)},
    {"jn/below_order",
     {"ir"},
     {-128, 128, is_below_order_only, 2, 128, false},
     cuda(0, oscillating_bessel)},
    {"jn/near_zero", {"ir"}, {-1e-3, 1e-3, is_near_zero, 2, 128}, cuda(0, oscillating_bessel)},
    {"norm", {"irrr"}, kTameArray, opencl(4.25), opencl(8.5)},
    {"norm/huge_or_tiny", {"irrr"}, kWildArray, opencl(4.25), opencl(8.5)},
    {"norm3d", kTernary, kAny, opencl(4.25), opencl(8.5)},
    {"norm4d", {"rrrr"}, kAny, opencl(4.75), opencl(9.5)},
    {"normcdf", kUnary, {-39, 9}, ocml(16)},
    {"normcdfinv", kUnary, {0, 1}, ocml(16)},
    {"rcbrt", kUnary, kAny, ocml(2)},
    {"rhypot", kBinary, kAny, cuda(2), ocml(2)},
    {"rnorm", {"irrr"}, kTameArray, reasoned(6.25), reasoned(10.5)},
    {"rnorm/huge_or_tiny", {"irrr"}, kWildArray, reasoned(6.25), reasoned(10.5)},
    {"rnorm3d", kTernary, kAny, cuda(2), ocml(2)},
    {"rnorm4d", {"rrrr"}, kAny, cuda(2), ocml(2)},
    {"rsqrt", kUnary, kPositive, cuda(2), opencl(2)},
    {"sincos.cos", kUnary, {-100, 100}, opencl(4), opencl(4), "cos"},
    {"sincos.sin", kUnary, {-100, 100}, opencl(4), opencl(4), "sin"},
    {"sincospi.cos", kUnary, kAny, opencl(4), opencl(4), "cospi"},
    {"sincospi.sin", kUnary, kAny, opencl(4), opencl(4), "sinpi"},
    {"sinpi", kUnary, kAny, opencl(4)},
    {"y0", kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {"y1", kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {"yn", {"ir"}, kFromOrder, cuda(2, bessel_yn), reasoned(7.5, bessel_yn)},
    {"yn/below_order",
     {"ir"},
     {0, 128, is_normal_below_order, 2, 128},
     cuda(2, bessel_yn),
     reasoned(7.5, bessel_yn)},
    {"yn/subnormal",
     {"ir"},
     {0, 0x1p-1022, is_of_subnormal, 2, 128, false},
     cuda(2, bessel_yn),
     reasoned(7.5, bessel_yn)},
};

// OpenCL's limits here are those for relaxed math.
const Rows kFast{
    {"__cosf", kUnary, kWithinPi, opencl(0, fast_sine), {}, "cos"},
    {"__exp10f", kUnary, {-38, 38, has_normal_exp10}, cuda(2, fast_exp10), {}, "exp10"},
    {"__expf", kUnary, {-87, 87, has_normal_exp}, opencl(3, fast_exp), {}, "exp"},
    {"__fdividef", kBinary, {-10, 10, has_normal_quotient}, opencl(2.5), {}, "divide"},
    {"__log10f", kUnary, kFastLog, reasoned(3.5, fast_log), {}, "log10"},
    {"__log2f", kUnary, kFastLog, opencl(3, fast_log), {}, "log2"},
    {"__logf", kUnary, kFastLog, cuda(3, fast_log), {}, "log"},
    {"__powf", kBinary, {-10, 10, has_normal_power}, reasoned(3, fast_pow), {}, "pow"},
    {"__sincosf.cos", kUnary, kWithinPi, opencl(0, fast_sine), {}, "cos"},
    {"__sincosf.sin", kUnary, kWithinPi, opencl(0, fast_sine), {}, "sin"},
    {"__sinf", kUnary, kWithinPi, opencl(0, fast_sine), {}, "sin"},
    {"__tanf", kUnary, {-1.5, 1.5, is_before_pole}, reasoned(0, fast_tangent), {}, "tan"},
};

const Rows kOperators{
    exact("negate", kUnary),
    exact("add", kBinary),
    exact("subtract", kBinary),
    exact("multiply", kBinary),
    exact("divide", kBinary),
    exact("equal", kRelation),
    exact("unequal", kRelation),
    exact("less", kRelation),
    exact("less_or_equal", kRelation),
    exact("greater", kRelation),
    exact("greater_or_equal", kRelation),
};

const Rows kOverloaded{
    exact("abs", kUnary, "fabs"),
    exact("max", kBinary, "fmax", kOrdered),
    exact("min", kBinary, "fmin", kOrdered),
};

const Rows kFloatOnly{
    exact("fdividef", kBinary, "divide"),
    exact("__frsqrt_rn", kUnary, "rsqrt", kPositive),
    exact("__saturatef", kUnary, "saturate", {-1, 2}),
};

const Rows kClassifying{
    exact("isfinite", kPredicate),
    exact("isinf", kPredicate),
    exact("isnan", kPredicate),
    exact("signbit", kPredicate),
};

const Rows kClassifyingOnAmd{
    exact("fpclassify", {"r", 'i'}),
    exact("isgreater", kRelation, "greater"),
    exact("isgreaterequal", kRelation, "greater_or_equal"),
    exact("isless", kRelation, "less"),
    exact("islessequal", kRelation, "less_or_equal"),
    exact("islessgreater", kRelation),
    exact("isnormal", kPredicate),
    exact("isunordered", kRelation),
};

const Rows kSuffixedOnAmd{
    {"powi", {"ri"}, {-4, 4}, opencl(16), opencl(16), "pow"},
    exact("__finite", kPredicate, "isfinite"),
    exact("__isinf", kPredicate, "isinf"),
    exact("__isnan", kPredicate, "isnan"),
    exact("__signbit", kPredicate, "signbit"),
};

// Each comes in four roundings.
struct RoundedOperation {
  const char* for_float;
  const char* for_double;
  Shape shape;
  const char* computes;
  const char* directed_library;
};

constexpr RoundedOperation kRoundedOperations[] = {
    {"__fadd", "__dadd", kBinary, "add", "math/directed_sums"},
    {"__fsub", "__dsub", kBinary, "subtract", "math/directed_sums"},
    {"__fmul", "__dmul", kBinary, "multiply", "math/directed_sums"},
    {"__fmaf", "__fma", kTernary, "fma", "math/directed_sums"},
    {"__fdiv", "__ddiv", kBinary, "divide", "math/directed_quotients"},
    {"__frcp", "__drcp", kUnary, "reciprocal", "math/directed_quotients"},
    {"__fsqrt", "__dsqrt", kUnary, "sqrt", "math/directed_quotients"},
};

void add_rounded_operations(std::vector<Forms>& table) {
  const std::pair<std::string, Rounding> modes[] = {{"_rn", Rounding::nearest_even},
                                                    {"_rd", Rounding::down},
                                                    {"_ru", Rounding::up},
                                                    {"_rz", Rounding::toward_zero}};
  for (const RoundedOperation& operation : kRoundedOperations) {
    for (const auto& [suffix, mode] : modes) {
      const char* library = mode == Rounding::nearest_even ? nullptr : operation.directed_library;
      for (const Spelling spelling : {Spelling::float_only, Spelling::double_only}) {
        const bool is_float = spelling == Spelling::float_only;
        table.push_back(
            forms_of({.spelling = spelling, .isolated = library, .mode = mode},
                     exact((is_float ? operation.for_float : operation.for_double) + suffix,
                           operation.shape, operation.computes)));
      }
    }
  }
}

// C++ makes a double of mixed arguments.
void adjust_overloads(Forms& forms) {
  if (forms.name == "max" || forms.name == "min") {
    forms.overloads.push_back(mixed_form(forms, forms.name + "_float_double", "fd"));
    forms.overloads.push_back(mixed_form(forms, forms.name + "_double_float", "df"));
  } else if (forms.name == "pow") {
    forms.overloads.push_back(mixed_form(forms, "pow_float_int", "fi"));
    forms.overloads.push_back(mixed_form(forms, "pow_double_int", "di"));
  } else if (forms.name.starts_with("remquo") && kNvidia) {
    forms.overloads.pop_back();  // CUDA has none for an integer
  }
}

CONFORMANCE_TABLE(Math) {
  const std::pair<Family, Rows> families[] = {
      {{Spelling::standard}, kStandard},
      {{Spelling::suffixed, SpecialCases::extremes}, kBeyondC},
      {{Spelling::float_only, SpecialCases::none}, kFast},
      {{Spelling::operation}, kOperators},
      {{Spelling::overloaded}, kOverloaded},
      {{Spelling::float_only}, kFloatOnly},
      {{Spelling::classifying}, kClassifying},
      {{.spelling = Spelling::classifying, .is_amd_only = true}, kClassifyingOnAmd},
      {{.spelling = Spelling::suffixed, .is_amd_only = true}, kSuffixedOnAmd},
  };
  std::vector<Forms> table;
  for (const auto& [family, rows] : families) {
    for (const Function& row : rows) adjust_overloads(table.emplace_back(forms_of(family, row)));
  }
  add_rounded_operations(table);
  for (const Forms& forms : table) add_tests_of(forms);
}

}  // namespace
}  // namespace hipcts::math
