#include "common/harness.h"
#include "tests/math/accuracy.h"
#include "tests/math/function.h"
#include "tests/math/limits.h"

// The table: names for float and double, shape, domain, then the limit for float and, if it
// differs, for double.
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
constexpr Domain kFromOrder{
    .low = -200, .high = 200, .contains = is_from_order, .least_integer = 0, .most_integer = 128};
constexpr Domain kTameArray{
    .low = -10, .high = 10, .contains = has_tame_squares, .least_integer = 1, .most_integer = 3};
constexpr Domain kWildArray{
    .low = -10, .high = 10, .contains = has_wild_squares, .least_integer = 1, .most_integer = 3};

Function exact(Names names, Shape shape, const char* computes = nullptr, Domain domain = {}) {
  return {std::move(names), shape, domain, kExact, kExact, computes};
}

const Rows kStandard{
    {{"acosf", "acos"}, kUnary, kUnit, opencl(4)},
    {{"acoshf", "acosh"}, kUnary, {1, 10}, cuda(4), opencl(4)},
    {{"asinf", "asin"}, kUnary, kUnit, opencl(4)},
    {{"asinhf", "asinh"}, kUnary, kAny, opencl(4)},
    {{"atanf", "atan"}, kUnary, kAny, opencl(5)},
    {{"atan2f", "atan2"}, kBinary, kAny, opencl(6)},
    {{"atanhf", "atanh"}, kUnary, kUnit, opencl(5)},
    {{"cbrtf", "cbrt"}, kUnary, kAny, opencl(2)},
    {{"cosf", "cos"}, kUnary, {-100, 100}, opencl(4)},
    {{"coshf", "cosh"}, kUnary, {-720, 720}, opencl(4)},
    {{"erff", "erf"}, kUnary, {-6, 6}, opencl(16)},
    {{"erfcf", "erfc"}, kUnary, {-6, 28}, opencl(16)},
    {{"expf", "exp"}, kUnary, {-750, 720}, opencl(3)},
    {{"exp2f", "exp2"}, kUnary, {-1080, 1030}, opencl(3)},
    {{"expm1f", "expm1"}, kUnary, {-100, 720}, opencl(3)},
    {{"hypotf", "hypot"}, kBinary, kAny, opencl(4)},
    {{"lgammaf", "lgamma"}, kUnary, {-30, 30}, cuda(6, log_gamma), cuda(4, log_gamma)},
    {{"logf", "log"}, kUnary, kPositive, opencl(3)},
    {{"log10f", "log10"}, kUnary, kPositive, opencl(3)},
    {{"log1pf", "log1p"}, kUnary, {-1, 4}, opencl(2)},
    {{"log2f", "log2"}, kUnary, kPositive, opencl(3)},
    {{"powf", "pow"}, kBinary, {-4, 30}, opencl(16)},
    {{"sinf", "sin"}, kUnary, {-100, 100}, opencl(4)},
    {{"sinhf", "sinh"}, kUnary, {-720, 720}, opencl(4)},
    {{"tanf", "tan"}, kUnary, {-100, 100}, opencl(5)},
    {{"tanhf", "tanh"}, kUnary, {-20, 20}, opencl(5)},
    {{"tgammaf", "tgamma"}, kUnary, {0, 175, is_not_negative}, opencl(16)},
    {{"tgammaf/negative", "tgamma/negative"}, kUnary, {-190, 0, is_negative}, opencl(16)},

    exact({"ceilf", "ceil"}, kUnary),
    exact({"copysignf", "copysign"}, kBinary),
    exact({"fabsf", "fabs"}, kUnary),
    exact({"fdimf", "fdim"}, kBinary),
    exact({"floorf", "floor"}, kUnary),
    exact({"fmaf", "fma"}, kTernary),
    exact({"fmaxf", "fmax"}, kBinary, "fmax", kOrdered),
    exact({"fminf", "fmin"}, kBinary, "fmin", kOrdered),
    exact({"fmodf", "fmod"}, kBinary),
    exact({"frexpf", "frexp"}, kUnary),
    exact({"frexpf.exponent", "frexp.exponent"}, {"r", 'i'}, nullptr, {-1000, 1000, is_finite}),
    exact({"ilogbf", "ilogb"}, {"r", 'i'}),
    exact({"ldexpf", "ldexp"}, {"ri"}),
    exact({"llrintf", "llrint"}, {"r", 'l'}, "rint", kLong),
    exact({"llroundf", "llround"}, {"r", 'l'}, "round", kLong),
    exact({"logbf", "logb"}, kUnary),
    exact({"lrintf", "lrint"}, {"r", 'l'}, "rint", kLong),
    exact({"lroundf", "lround"}, {"r", 'l'}, "round", kLong),
    exact({"modff", "modf"}, kUnary),
    exact({"modff.whole", "modf.whole"}, kUnary, "trunc"),
    exact({"nearbyintf", "nearbyint"}, kUnary, "rint", kWide),
    exact({"nextafterf", "nextafter"}, kBinary),
    exact({"remainderf", "remainder"}, kBinary),
    exact({"remquof", "remquo"}, kBinary, "remainder"),
    exact({"remquof.quotient", "remquo.quotient"}, {"rr", 'i'}, nullptr, {-100, 100, has_quotient}),
    exact({"rintf", "rint"}, kUnary, "rint", kWide),
    exact({"roundf", "round"}, kUnary, "round", kWide),
    exact({"scalblnf", "scalbln"}, {"rl"}, "ldexp"),
    exact({"scalblnf/beyond_int", "scalbln/beyond_int"}, {"rl"}, "ldexp",
          {.low = -10,
           .high = 10,
           .contains = is_beyond_int,
           .least_integer = -0x1p62,
           .most_integer = 0x1p62}),
    exact({"scalbnf", "scalbn"}, {"ri"}, "ldexp"),
    exact({"sqrtf", "sqrt"}, kUnary, "sqrt", kPositive),
    exact({"truncf", "trunc"}, kUnary),
};

// OpenCL C calls the norms `length`.
const Rows kBeyondC{
    {{"cospif", "cospi"}, kUnary, kAny, opencl(4)},
    {{"cyl_bessel_i0f", "cyl_bessel_i0"}, kUnary, {-720, 720}, cuda(6)},
    {{"cyl_bessel_i1f", "cyl_bessel_i1"}, kUnary, {0, 720, is_not_negative}, cuda(6)},
    {{"cyl_bessel_i1f/negative", "cyl_bessel_i1/negative"},
     kUnary,
     {-720, 0, is_negative},
     cuda(6)},
    {{"erfcinvf", "erfcinv"}, kUnary, {0, 2}, ocml(7), ocml(8)},
    {{"erfcxf", "erfcx"}, kUnary, {-28, 50}, ocml(6)},
    {{"erfinvf", "erfinv"}, kUnary, kUnit, ocml(3), ocml(8)},
    {{"exp10f", "exp10"}, kUnary, {-325, 310}, opencl(3)},
    {{"j0f", "j0"}, kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {{"j1f", "j1"}, kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {{"jnf", "jn"}, {"ir"}, kFromOrder, cuda(0, oscillating_bessel)},
    {{"jnf/below_order", "jn/below_order"},
     {"ir"},
     {.low = -128,
      .high = 128,
      .contains = is_below_order_only,
      .least_integer = 2,
      .most_integer = 128,
      .has_special_cases = false},
     cuda(0, oscillating_bessel)},
    {{"jnf/near_zero", "jn/near_zero"},
     {"ir"},
     {.low = -1e-3,
      .high = 1e-3,
      .contains = is_near_zero,
      .least_integer = 2,
      .most_integer = 128},
     cuda(0, oscillating_bessel)},
    {{"normf", "norm"}, {"irrr"}, kTameArray, opencl(4.25), opencl(8.5)},
    {{"normf/huge_or_tiny", "norm/huge_or_tiny"}, {"irrr"}, kWildArray, opencl(4.25), opencl(8.5)},
    {{"norm3df", "norm3d"}, kTernary, kAny, opencl(4.25), opencl(8.5)},
    {{"norm4df", "norm4d"}, {"rrrr"}, kAny, opencl(4.75), opencl(9.5)},
    {{"normcdff", "normcdf"}, kUnary, {-39, 9}, ocml(16)},
    {{"normcdfinvf", "normcdfinv"}, kUnary, {0, 1}, ocml(16)},
    {{"rcbrtf", "rcbrt"}, kUnary, kAny, ocml(2)},
    {{"rhypotf", "rhypot"}, kBinary, kAny, cuda(2), ocml(2)},
    {{"rnormf", "rnorm"}, {"irrr"}, kTameArray, reasoned(6.25), reasoned(10.5)},
    {{"rnormf/huge_or_tiny", "rnorm/huge_or_tiny"},
     {"irrr"},
     kWildArray,
     reasoned(6.25),
     reasoned(10.5)},
    {{"rnorm3df", "rnorm3d"}, kTernary, kAny, cuda(2), ocml(2)},
    {{"rnorm4df", "rnorm4d"}, {"rrrr"}, kAny, cuda(2), ocml(2)},
    {{"rsqrtf", "rsqrt"}, kUnary, kPositive, cuda(2), opencl(2)},
    {{"sincosf.cos", "sincos.cos"}, kUnary, {-100, 100}, opencl(4), opencl(4), "cos"},
    {{"sincosf.sin", "sincos.sin"}, kUnary, {-100, 100}, opencl(4), opencl(4), "sin"},
    {{"sincospif.cos", "sincospi.cos"}, kUnary, kAny, opencl(4), opencl(4), "cospi"},
    {{"sincospif.sin", "sincospi.sin"}, kUnary, kAny, opencl(4), opencl(4), "sinpi"},
    {{"sinpif", "sinpi"}, kUnary, kAny, opencl(4)},
    {{"y0f", "y0"}, kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {{"y1f", "y1"}, kUnary, kBessel, cuda(9, bessel), cuda(7, bessel)},
    {{"ynf", "yn"}, {"ir"}, kFromOrder, cuda(2, bessel_yn), reasoned(7.5, bessel_yn)},
    {{"ynf/below_order", "yn/below_order"},
     {"ir"},
     {.low = 0,
      .high = 128,
      .contains = is_normal_below_order,
      .least_integer = 2,
      .most_integer = 128},
     cuda(2, bessel_yn),
     reasoned(7.5, bessel_yn)},
    {{"ynf/subnormal", "yn/subnormal"},
     {"ir"},
     {.low = 0,
      .high = 0x1p-1022,
      .contains = is_of_subnormal,
      .least_integer = 2,
      .most_integer = 128,
      .has_special_cases = false},
     cuda(2, bessel_yn),
     reasoned(7.5, bessel_yn)},
};

// OpenCL's limits here are those for relaxed math.
const Rows kFast{
    {{"__cosf"}, kUnary, kWithinPi, opencl(0, fast_sine), {}, "cos"},
    {{"__exp10f"}, kUnary, {-38, 38, has_normal_exp10}, cuda(2, fast_exp10), {}, "exp10"},
    {{"__expf"}, kUnary, {-87, 87, has_normal_exp}, opencl(3, fast_exp), {}, "exp"},
    {{"__fdividef"}, kBinary, {-10, 10, has_normal_quotient}, opencl(2.5), {}, "divide"},
    {{"__log10f"}, kUnary, kFastLog, reasoned(3.5, fast_log), {}, "log10"},
    {{"__log2f"}, kUnary, kFastLog, opencl(3, fast_log), {}, "log2"},
    {{"__logf"}, kUnary, kFastLog, cuda(3, fast_log), {}, "log"},
    {{"__powf"}, kBinary, {-10, 10, has_normal_power}, reasoned(3, fast_pow), {}, "pow"},
    {{"__sincosf.cos"}, kUnary, kWithinPi, opencl(0, fast_sine), {}, "cos"},
    {{"__sincosf.sin"}, kUnary, kWithinPi, opencl(0, fast_sine), {}, "sin"},
    {{"__sinf"}, kUnary, kWithinPi, opencl(0, fast_sine), {}, "sin"},
    {{"__tanf"}, kUnary, {-1.5, 1.5, is_before_pole}, reasoned(0, fast_tangent), {}, "tan"},
};

const Rows kOperators{
    exact({"negate"}, kUnary),
    exact({"add"}, kBinary),
    exact({"subtract"}, kBinary),
    exact({"multiply"}, kBinary),
    exact({"divide"}, kBinary),
    exact({"equal"}, kRelation),
    exact({"unequal"}, kRelation),
    exact({"less"}, kRelation),
    exact({"less_or_equal"}, kRelation),
    exact({"greater"}, kRelation),
    exact({"greater_or_equal"}, kRelation),
};

const Rows kOverloaded{
    exact({"abs"}, kUnary, "fabs"),
    exact({"max"}, kBinary, "fmax", kOrdered),
    exact({"min"}, kBinary, "fmin", kOrdered),
};

const Rows kFloatOnly{
    exact({"fdividef"}, kBinary, "divide"),
    exact({"__frsqrt_rn"}, kUnary, "rsqrt", kPositive),
    exact({"__saturatef"}, kUnary, "saturate", {-1, 2}),
};

const Rows kClassifying{
    exact({"isfinite"}, kPredicate),
    exact({"isinf"}, kPredicate),
    exact({"isnan"}, kPredicate),
    exact({"signbit"}, kPredicate),
};

const Rows kClassifyingOnAmd{
    exact({"fpclassify"}, {"r", 'i'}),
    exact({"isgreater"}, kRelation, "greater"),
    exact({"isgreaterequal"}, kRelation, "greater_or_equal"),
    exact({"isless"}, kRelation, "less"),
    exact({"islessequal"}, kRelation, "less_or_equal"),
    exact({"islessgreater"}, kRelation),
    exact({"isnormal"}, kPredicate),
    exact({"isunordered"}, kRelation),
};

const Rows kSuffixedOnAmd{
    {{"powif", "powi"}, {"ri"}, {-4, 4}, opencl(16), opencl(16), "pow"},
    exact({"__finitef", "__finite"}, kPredicate, "isfinite"),
    exact({"__isinff", "__isinf"}, kPredicate, "isinf"),
    exact({"__isnanf", "__isnan"}, kPredicate, "isnan"),
    exact({"__signbitf", "__signbit"}, kPredicate, "signbit"),
};

struct RoundedOperation {
  RowName nearest_even;
  RowName toward_zero;
  RowName down;
  RowName up;
  Shape shape;
  const char* computes;
  const char* directed_library;  // holds the kernels of all but the first
};

constexpr const char* kSums = "math/directed_sums";
constexpr const char* kQuotients = "math/directed_quotients";

const std::vector<RoundedOperation> kRoundedFloats{
    {"__fadd_rn", "__fadd_rz", "__fadd_rd", "__fadd_ru", kBinary, "add", kSums},
    {"__fsub_rn", "__fsub_rz", "__fsub_rd", "__fsub_ru", kBinary, "subtract", kSums},
    {"__fmul_rn", "__fmul_rz", "__fmul_rd", "__fmul_ru", kBinary, "multiply", kSums},
    {"__fmaf_rn", "__fmaf_rz", "__fmaf_rd", "__fmaf_ru", kTernary, "fma", kSums},
    {"__fdiv_rn", "__fdiv_rz", "__fdiv_rd", "__fdiv_ru", kBinary, "divide", kQuotients},
    {"__frcp_rn", "__frcp_rz", "__frcp_rd", "__frcp_ru", kUnary, "reciprocal", kQuotients},
    {"__fsqrt_rn", "__fsqrt_rz", "__fsqrt_rd", "__fsqrt_ru", kUnary, "sqrt", kQuotients},
};

const std::vector<RoundedOperation> kRoundedDoubles{
    {"__dadd_rn", "__dadd_rz", "__dadd_rd", "__dadd_ru", kBinary, "add", kSums},
    {"__dsub_rn", "__dsub_rz", "__dsub_rd", "__dsub_ru", kBinary, "subtract", kSums},
    {"__dmul_rn", "__dmul_rz", "__dmul_rd", "__dmul_ru", kBinary, "multiply", kSums},
    {"__fma_rn", "__fma_rz", "__fma_rd", "__fma_ru", kTernary, "fma", kSums},
    {"__ddiv_rn", "__ddiv_rz", "__ddiv_rd", "__ddiv_ru", kBinary, "divide", kQuotients},
    {"__drcp_rn", "__drcp_rz", "__drcp_rd", "__drcp_ru", kUnary, "reciprocal", kQuotients},
    {"__dsqrt_rn", "__dsqrt_rz", "__dsqrt_rd", "__dsqrt_ru", kUnary, "sqrt", kQuotients},
};

void add_rounded_operations(Family family, const std::vector<RoundedOperation>& operations) {
  for (const RoundedOperation& operation : operations) {
    const auto add = [&](const RowName& name, Rounding mode) {
      family.mode = mode;
      family.isolated = mode == Rounding::nearest_even ? nullptr : operation.directed_library;
      add_tests_of(forms_of(family, exact({name}, operation.shape, operation.computes)));
    };
    add(operation.nearest_even, Rounding::nearest_even);
    add(operation.toward_zero, Rounding::toward_zero);
    add(operation.down, Rounding::down);
    add(operation.up, Rounding::up);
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
  const Citation float_math = cuda_api("Single Precision Mathematical Functions");
  const Citation cuda_math = float_math + cuda_api("Double Precision Mathematical Functions");
  const Citation float_intrinsics = cuda_api("Single Precision Intrinsics");
  const Citation classification = document("C++ standard, [c.math.fpclass]");
  const Citation amd_extras =
      document("no document; OpenCL C's pown and C's classification macros, which these mirror");
  const std::pair<Family, Rows> families[] = {
      {{Spelling::standard, document("C standard, <math.h> and Annex F")}, kStandard},
      {{Spelling::suffixed, cuda_math, SpecialCases::extremes}, kBeyondC},
      {{Spelling::float_only, float_intrinsics, SpecialCases::none}, kFast},
      {{Spelling::operation, document("C++ standard, [expr]") + document("IEEE 754")}, kOperators},
      {{Spelling::overloaded, cuda_math + document("C++ standard, [c.math]")}, kOverloaded},
      {{Spelling::float_only, float_math + float_intrinsics}, kFloatOnly},
      {{Spelling::classifying, classification}, kClassifying},
      {{.spelling = Spelling::classifying, .defined_in = classification, .is_amd_only = true},
       kClassifyingOnAmd},
      {{.spelling = Spelling::suffixed, .defined_in = amd_extras, .is_amd_only = true},
       kSuffixedOnAmd},
  };
  for (const auto& [family, rows] : families) {
    for (const Function& row : rows) {
      Forms forms = forms_of(family, row);
      adjust_overloads(forms);
      add_tests_of(forms);
    }
  }
  add_rounded_operations({Spelling::float_only, float_intrinsics}, kRoundedFloats);
  add_rounded_operations({Spelling::double_only, cuda_api("Double Precision Intrinsics")},
                         kRoundedDoubles);
}

}  // namespace
}  // namespace hipcts::math
