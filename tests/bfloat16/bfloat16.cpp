#include "common/harness.h"
#include "common/platform/numeric.h"
#include "tests/half/families.h"

namespace hipcts {
namespace {

using namespace narrow;
using namespace reference;

const Shape kSingle(kBfloat16);
const Shape kPair(kBfloat16, 2);

NumericSuite of_functions(std::string name, Level level = Level::standard) {
  return {std::move(name), level, needs(HIPCTS_HAS_BF16, "hip_bf16.h")};
}

NumericSuite of_class(std::string name) {
  return {std::move(name), Level::standard,
          needs(HIPCTS_HAS_BF16_OPERATORS, "the constructors and operators of __hip_bfloat16")};
}

CONFORMANCE_TABLE(Bfloat16Functions) {
  add_numeric_tests(of_functions("Bfloat16Arithmetic", Level::smoke), arithmetic_rows(kSingle));
  add_numeric_tests(of_functions("Bfloat16Arithmetic"), arithmetic_rows(kPair));
  for (const Rows& rows :
       {comparison_rows(kBfloat16), min_max_rows(kSingle, ""), min_max_rows(kPair, "2")}) {
    add_numeric_tests(of_functions("Bfloat16Comparison"), rows);
  }
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests(of_functions("Bfloat16Math"), math_rows(type));
    add_numeric_tests(of_functions("Bfloat16Math"), {reciprocal_row(type)});
  }
  add_numeric_tests(of_functions("Bfloat16Lanes"), lane_rows(kBfloat16, "bfloat16"));
  add_numeric_tests(of_functions("Bfloat16AndFloat"), float_conversion_rows(kBfloat16, "bfloat16"));
  add_numeric_tests(of_functions("Bfloat16AndFloat"), {{"__double2bfloat16", kSingle, {kDouble}}});
}

CONFORMANCE_TABLE(Bfloat16Class) {
  add_numeric_tests(of_class("Bfloat16Operator"), operator_rows(kSingle));
  add_numeric_tests(of_class("Bfloat162Operator"), operator_rows(kPair));
  add_numeric_tests(of_class("Bfloat16Class"), class_conversion_rows(kBfloat16));
  const auto raw = needs(HIPCTS_HAS_BF16_RAW, "the raw types of hip_bf16.h, or the cast to float2");
  add_numeric_tests({"Bfloat16Raw", Level::standard, raw}, raw_rows(kBfloat16));
  add_numeric_tests({"Bfloat16Class", Level::standard, raw},
                    {cast_row(kPair.name(), kPair, {kFloat, 2})});
  add_numeric_tests({"Bfloat16Constant", Level::standard,
                     needs(HIPCTS_HAS_NARROW_CONSTANTS, "constants of __hip_bfloat16")},
                    constant_rows(kBfloat16, "BF16"));
}

// hip_bfloat16.h: the constructor rounds to nearest even, unless it is told to truncate.
CONFORMANCE_TABLE(PlainBfloat16) {
  constexpr Format kPlain = kBfloat16.named("hip_bfloat16");
  const auto present = needs(HIPCTS_HAS_PLAIN_BFLOAT16, "hip_bfloat16.h");
  const NumericSuite suite{"PlainBfloat16", Level::standard, present};
  const Rule truncating{.rounding = Rounding::toward_zero};
  add_numeric_tests({"PlainBfloat16Operator", Level::standard, present}, operator_rows(kPlain));
  add_numeric_tests(suite, layout_rows("hip_bfloat16", 2));
  add_numeric_tests(
      suite, {cast_row(kPlain.name, kFloat, kPlain),
              cast_row(kPlain.name, kPlain, kFloat),
              expression_row(kPlain.name, "TruncatesFloat", "hip_bfloat16(float, truncate)", kPlain,
                             {kFloat}, truncating),
              {"round_to_bfloat16", kPlain, {kFloat}},
              expression_row("round_to_bfloat16", "round_to_bfloat16Truncates",
                             "round_to_bfloat16(float, truncate)", kPlain, {kFloat}, truncating),
              expression_row(kPlain.name, "MemberHoldsTheBits", "hip_bfloat16.data", kUint16,
                             {kPlain.as_bits()}),
              {"isinf", kBool, {kPlain}, {[](const Operands& x) { return std::isinf(x[0]); }}},
              {"isnan", kBool, {kPlain}, {[](const Operands& x) { return std::isnan(x[0]); }}},
              {"iszero", kBool, {kPlain}, {[](const Operands& x) { return x[0] == 0; }}}});
  add_numeric_tests(
      {suite.name, Level::standard,
       needs(HIPCTS_HAS_PLAIN_BFLOAT16_ASSIGNMENT, "hip_bfloat16's assignment of a float")},
      {assignment_row(kPlain, kFloat)});
}

}  // namespace
}  // namespace hipcts
