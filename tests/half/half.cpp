#include "common/harness.h"
#include "common/platform/numeric.h"
#include "tests/half/families.h"

namespace hipcts {
namespace {

using namespace narrow;
using namespace reference;

const Shape kSingle(kHalf);
const Shape kPair(kHalf, 2);

CONFORMANCE_TABLE(HalfArithmetic) {
  add_numeric_tests({"HalfArithmetic", Level::smoke}, arithmetic_rows(kSingle));
  add_numeric_tests({"HalfArithmetic"}, arithmetic_rows(kPair));
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests({"HalfSaturation"}, sum_and_product_rows(type, true));
  }
}

// No document says how it rounds, so it gets whole numbers and need not. Nor does any say what
// `saturate` does to a float, so that stays false.
CONFORMANCE_TABLE(HalfDotProduct) {
  const Shape small = kPair.within(-3, 3);
  add_numeric_tests(
      {"HalfDotProduct", Level::standard, needs(HIPCTS_HAS_AMD_NUMERICS, "amd_mixed_dot")},
      {{.function = "amd_mixed_dot",
        .result = kFloat,
        .arguments = {small, small, Shape(kFloat).within(-12, 12), Shape(kBool).within(0, 0)},
        .rule = {[](const Operands& x) { return x[0] * x[2] + x[1] * x[3] + x[4]; }},
        .test_name = "AddsProducts"}});
}

CONFORMANCE_TABLE(HalfComparison) {
  add_numeric_tests({"HalfComparison"}, comparison_rows(kHalf));
  add_numeric_tests({"HalfComparison"}, relation_rows(kPair, true));
  // CUDA does not have it, and HIP does not say which value stands for true.
  const Definition is_infinite = [](const Operands& x) {
    return std::isinf(x[0]) ? Exact::either(1, -1) : Exact(0);
  };
  add_numeric_tests(
      {"HalfComparison", Level::standard, needs(HIPCTS_HAS_AMD_NUMERICS, "__hisinf2")},
      {closed_row("__hisinf2", kPair, 1, {is_infinite})});
  for (const char* suffix : {"", "_nan"}) {
    add_numeric_tests(
        {"HalfComparison", Level::standard, needs(HIPCTS_HAS_HALF_MIN_MAX, "__hmax and __hmin")},
        min_max_rows(kSingle, suffix));
  }
}

CONFORMANCE_TABLE(HalfMath) {
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests({"HalfMath"}, math_rows(type));
    add_numeric_tests({"HalfMath", Level::standard, [] { load_isolated("half/reciprocal"); }},
                      {reciprocal_row(type)});
  }
}

CONFORMANCE_TABLE(HalfOperator) {
  add_numeric_tests({"HalfOperator"}, operator_rows(kSingle));
  add_numeric_tests({"Half2Operator"}, operator_rows(kPair));
}

// cuda_fp16.h: what an integer cannot hold becomes its nearest limit. NaN becomes 0, but for 64
// bits 0x8000000000000000.
Rule to_integer(const Format& integer) {
  const Number from_nan = integer.bits == 64 ? decode(integer, std::uint64_t{1} << 63) : 0;
  return {
      .definition = [from_nan](const Operands& x) { return std::isnan(x[0]) ? from_nan : x[0]; },
      .saturates = true};
}

CONFORMANCE_TABLE(HalfConversion) {
  add_numeric_tests({"HalfAndFloat", Level::smoke}, rounding_rows("__float2half", kFloat, kHalf));
  add_numeric_tests({"HalfAndFloat"}, float_conversion_rows(kHalf, "half"));
  add_numeric_tests({"HalfAndFloat"}, {{"__float2half2_rn", kPair, {kFloat}},
                                       {"__floats2half2_rn", kPair, {kFloat, kFloat}, {}, {0, 1}}});
  for (const auto& [word, integer] : {std::pair{"short", kInt16},
                                      {"ushort", kUint16},
                                      {"int", kInt32},
                                      {"uint", kUint32},
                                      {"ll", kInt64},
                                      {"ull", kUint64}}) {
    add_numeric_tests({"HalfToInteger"}, rounding_rows(fmt::format("__half2{}", word), kHalf,
                                                       integer, to_integer(integer)));
    add_numeric_tests({"IntegerToHalf"},
                      rounding_rows(fmt::format("__{}2half", word), integer, kHalf));
  }
}

CONFORMANCE_TABLE(HalfClass) {
  add_numeric_tests({"HalfClass"}, class_conversion_rows(kHalf));
  add_numeric_tests({"HalfClass"}, construct_and_assign_rows(kHalf, {kInt64, kUint64}));
  add_numeric_tests({"HalfLanes"}, lane_rows(kHalf, "half"));
  const Format bits = kHalf.as_bits();
  add_numeric_tests({"HalfLanes"}, {{"make_half2", {bits, 2}, {bits, bits}, {}, {0, 1}}});
  add_numeric_tests({"HalfRaw"}, raw_rows(kHalf));
  add_numeric_tests(
      {"HalfConstant", Level::standard, needs(HIPCTS_HAS_NARROW_CONSTANTS, "constants of __half")},
      constant_rows(kHalf, "FP16"));
}

template <typename Bits>
void check_load(const std::string& kernel) {
  const std::vector<Bits> values = bit_patterns<Bits>();
  const Buffer<Bits> memory(values);
  std::vector<const Bits*> addresses(values.size());
  std::iota(addresses.begin(), addresses.end(), memory.data());
  expect_values(kernel, map_on_device<Bits>(kernel, addresses), values);
}

// The hint about caches changes nothing that is loaded.
CONFORMANCE_TABLE(HalfLoad) {
  for (const std::string function : {"__ldg", "__ldca", "__ldcg", "__ldcs"}) {
    add_test("HalfLoad", function.substr(2) + "OfHalf", {covers(function)},
             [function] { check_load<std::uint16_t>(function + "(__half)"); });
    add_test("HalfLoad", function.substr(2) + "OfHalf2", {covers(function)},
             [function] { check_load<std::uint32_t>(function + "(__half2)"); });
  }
}

}  // namespace
}  // namespace hipcts
