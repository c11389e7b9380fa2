#include "common/harness.h"
#include "common/platform/numeric.h"
#include "kernels/half/platform.h"
#include "tests/half/shared_tables.h"

namespace hipcts {
namespace {

using namespace narrow;
using namespace reference;

const Shape kSingle(kBfloat16);
const Shape kPair(kBfloat16, 2);

const Citation kCudaBfloat16 = cuda_api("Bfloat16 Precision Intrinsics");

NumericSuite of_functions(std::string name, Level level = Level::standard) {
  return {std::move(name), kCudaBfloat16, level, needs(HIPCTS_HAS_BF16, "hip_bf16.h")};
}

NumericSuite of_class(std::string name) {
  return {std::move(name), kCudaBfloat16, Level::standard,
          needs(HIPCTS_HAS_BF16_OPERATORS, "the constructors and operators of __hip_bfloat16")};
}

CONFORMANCE_TABLE(Bfloat16Functions) {
  add_numeric_tests(of_functions("Bfloat16Arithmetic", Level::smoke), arithmetic_rows(kSingle));
  add_numeric_tests(of_functions("Bfloat16Arithmetic"), arithmetic_rows(kPair));
  for (const Rows& rows :
       {comparison_rows(kBfloat16), min_max_rows(kSingle), min_max_rows(kPair)}) {
    add_numeric_tests(of_functions("Bfloat16Comparison"), rows);
  }
  NumericSuite math = of_functions("Bfloat16Math");
  math.written_in = document("no document; OpenCL C's limits for half, applied to bfloat16");
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests(math, math_rows(type));
    add_numeric_tests(math, reciprocal_rows(type));
  }
  add_numeric_tests(of_functions("Bfloat16Lanes"), lane_rows(kBfloat16));
  add_numeric_tests(of_functions("Bfloat16AndFloat"), float_conversion_rows(kBfloat16));
  add_numeric_tests(of_functions("Bfloat16AndFloat"),
                    {{"__double2bfloat16", kSingle, {kDouble}, "rounds once, to nearest even"}});
}

CONFORMANCE_TABLE(Bfloat16ToNearest) {
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests({"Bfloat16Arithmetic", kCudaBfloat16, Level::standard,
                       needs(HIPCTS_HAS_UNFUSED_ARITHMETIC, "__hadd_rn and its kin")},
                      unfused_rows(type));
  }
  add_numeric_tests({"IntegerToBfloat16", kCudaBfloat16, Level::standard,
                     needs(HIPCTS_HAS_INT_TO_BFLOAT16, "__int2bfloat16_rn")},
                    {{"__int2bfloat16_rn", kSingle, {kInt32}, "rounds once, to nearest even"}});
}

CONFORMANCE_TABLE(Bfloat16Class) {
  add_numeric_tests(of_class("Bfloat16Operator"), operator_rows(kSingle));
  add_numeric_tests(of_class("Bfloat162Operator"), operator_rows(kPair));
  add_numeric_tests(of_class("Bfloat16Class"), class_conversion_rows(kBfloat16));
  const auto raw = needs(HIPCTS_HAS_BF16_RAW, "the raw types of hip_bf16.h, or the cast to float2");
  add_numeric_tests({"Bfloat16Raw", kCudaBfloat16, Level::standard, raw}, raw_rows(kBfloat16));
  add_numeric_tests({"Bfloat16Class", kCudaBfloat16, Level::standard, raw},
                    {cast_row(kPair.name(), kPair, {kFloat, 2})});
  add_numeric_tests({"Bfloat16Constant", cuda_api("Bfloat16 Arithmetic Constants"), Level::standard,
                     needs(HIPCTS_HAS_NARROW_CONSTANTS, "constants of __hip_bfloat16")},
                    constant_rows(kBfloat16));
}

CONFORMANCE_TABLE(PlainBfloat16) {
  constexpr Format kPlain = kBfloat16.named("hip_bfloat16");
  const auto present = needs(HIPCTS_HAS_PLAIN_BFLOAT16, "hip_bfloat16.h");
  const Citation header = document("HIP's hip_bfloat16.h, declarations and comments");
  const NumericSuite suite{"PlainBfloat16", header, Level::standard, present};
  const Rule truncating{.rounding = Rounding::toward_zero};
  add_numeric_tests(
      {"PlainBfloat16Operator", document("no document; the operators of float in C++ and IEEE 754"),
       Level::standard, present},
      operator_rows(kPlain));
  add_numeric_tests(suite, layout_rows("hip_bfloat16", 2));
  const Rows rows{
      cast_row("hip_bfloat16", kFloat, kPlain),
      cast_row("hip_bfloat16", kPlain, kFloat),
      expression_row("hip_bfloat16", "TruncatesFloat", "hip_bfloat16(float, truncate)", kPlain,
                     {kFloat}, "rounds toward zero", truncating),
      {"round_to_bfloat16", kPlain, {kFloat}, "rounds to nearest even"},
      expression_row("round_to_bfloat16", "round_to_bfloat16Truncates",
                     "round_to_bfloat16(float, truncate)", kPlain, {kFloat}, "rounds toward zero",
                     truncating),
      expression_row("hip_bfloat16", "MemberHoldsTheBits", "hip_bfloat16.data", kUint16,
                     {kPlain.as_bits()}, "holds the value's 16 bits"),
      {"isinf", kBool, {kPlain}, "is true for the two infinities alone", {[](const Operands& x) {
         return std::isinf(x[0]);
       }}},
      {"isnan", kBool, {kPlain}, "is true for NaN alone", {[](const Operands& x) {
         return std::isnan(x[0]);
       }}},
      {"iszero", kBool, {kPlain}, "is true for +0 and -0 alone", {[](const Operands& x) {
         return x[0] == 0;
       }}},
  };
  add_numeric_tests(suite, rows);
  add_numeric_tests(
      {suite.name, header, Level::standard,
       needs(HIPCTS_HAS_PLAIN_BFLOAT16_ASSIGNMENT, "hip_bfloat16's assignment of a float")},
      {assignment_row(kPlain, kFloat)});
}

}  // namespace
}  // namespace hipcts
