#include "common/harness.h"
#include "common/platform/numeric.h"
#include "kernels/half/platform.h"
#include "tests/half/shared_tables.h"

namespace hipcts {
namespace {

using namespace narrow;
using namespace reference;

const Shape kSingle(kHalf);
const Shape kPair(kHalf, 2);

const Citation kCudaHalf = cuda_api("Half Precision Intrinsics");

CONFORMANCE_TABLE(HalfArithmetic) {
  add_numeric_tests({"HalfArithmetic", kCudaHalf, Level::smoke}, arithmetic_rows(kSingle));
  add_numeric_tests({"HalfArithmetic", kCudaHalf}, arithmetic_rows(kPair));
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests({"HalfArithmetic", kCudaHalf, Level::standard,
                       needs(HIPCTS_HAS_UNFUSED_ARITHMETIC, "__hadd_rn and its kin")},
                      unfused_rows(type));
  }
}

// No document says whether -0 is inside [0, 1] or below it.
NumericRow saturating_row(const RowName& function, const Shape& type, Arity arity,
                          const std::string& expression, Exact (*exact)(const Operands&)) {
  return same_type_row(function, type, arity,
                       "clamps " + expression + " to [0, 1], and gives 0 for NaN",
                       {[exact](const Operands& x) {
                         const Number rounded = *round_to(kHalf, exact(x).value, {});
                         return rounded == 0 ? Exact::either(0, rounded) : saturated(rounded);
                       }});
}

CONFORMANCE_TABLE(HalfSaturation) {
  const Rows rows{
      saturating_row("__hadd_sat", kSingle, Arity::binary, "x + y", sum),
      saturating_row("__hsub_sat", kSingle, Arity::binary, "x - y", difference),
      saturating_row("__hmul_sat", kSingle, Arity::binary, "x * y", product),
      saturating_row("__hfma_sat", kSingle, Arity::ternary, "x * y + z", fused),
      saturating_row("__hadd2_sat", kPair, Arity::binary, "x + y", sum),
      saturating_row("__hsub2_sat", kPair, Arity::binary, "x - y", difference),
      saturating_row("__hmul2_sat", kPair, Arity::binary, "x * y", product),
      saturating_row("__hfma2_sat", kPair, Arity::ternary, "x * y + z", fused),
  };
  add_numeric_tests({"HalfSaturation", kCudaHalf}, rows);
}

// No document says how it rounds, so it gets whole numbers and need not. Nor does any say what
// `saturate` does to a float, so that stays false.
CONFORMANCE_TABLE(HalfDotProduct) {
  const Shape small = kPair.within(-3, 3);
  add_numeric_tests(
      {"HalfDotProduct",
       document("no document; AMD's instruction V_DOT2_F32_F16, which it stands for"),
       Level::standard, needs(HIPCTS_HAS_AMD_NUMERICS, "amd_mixed_dot")},
      {{.function = "amd_mixed_dot",
        .result = kFloat,
        .arguments = {small, small, Shape(kFloat).within(-12, 12), Shape(kBool).within(0, 0)},
        .does = "adds the dot product of two __half2 to a float",
        .rule = {[](const Operands& x) { return x[0] * x[2] + x[1] * x[3] + x[4]; }},
        .test_name = "AddsProducts"}});
}

Rule nan_or(Number (*choose)(Number, Number)) {
  return {[choose](const Operands& x) {
    return std::isunordered(x[0], x[1]) ? kNotANumber : choose(x[0], x[1]);
  }};
}

CONFORMANCE_TABLE(HalfComparison) {
  add_numeric_tests({"HalfComparison", kCudaHalf}, comparison_rows(kHalf));
  add_numeric_tests({"HalfComparison", kCudaHalf}, unordered_pair_rows(kHalf));
  // CUDA does not have it, and HIP does not say which value stands for true.
  const Definition is_infinite = [](const Operands& x) {
    return std::isinf(x[0]) ? Exact::either(1, -1) : Exact(0);
  };
  add_numeric_tests(
      {"HalfComparison", document("no document; __hisinf, lane by lane"), Level::standard,
       needs(HIPCTS_HAS_AMD_NUMERICS, "__hisinf2")},
      {same_type_row("__hisinf2", kPair, Arity::unary,
                     "gives 1 or -1 in a lane that is infinite, and otherwise 0", {is_infinite})});
  const NumericSuite min_max{"HalfComparison", kCudaHalf, Level::standard,
                             needs(HIPCTS_HAS_HALF_MIN_MAX, "__hmax and __hmin")};
  add_numeric_tests(min_max, min_max_rows(kSingle));
  add_numeric_tests(
      min_max,
      {same_type_row("__hmax_nan", kSingle, Arity::binary,
                     "gives the greater value, or NaN if either is NaN", nan_or(greater_of)),
       same_type_row("__hmin_nan", kSingle, Arity::binary,
                     "gives the lesser value, or NaN if either is NaN", nan_or(lesser_of))});
}

CONFORMANCE_TABLE(HalfMath) {
  const Citation limits = kCudaHalf + document("OpenCL C, ULP values for half precision");
  for (const Shape& type : {kSingle, kPair}) {
    add_numeric_tests({"HalfMath", limits}, math_rows(type));
    add_numeric_tests(
        {"HalfMath", limits, Level::standard, [] { load_isolated("half/reciprocal"); }},
        reciprocal_rows(type));
  }
}

CONFORMANCE_TABLE(HalfOperator) {
  add_numeric_tests({"HalfOperator", kCudaHalf}, operator_rows(kSingle));
  add_numeric_tests({"Half2Operator", kCudaHalf}, operator_rows(kPair));
}

// cuda_fp16.h: what an integer cannot hold becomes its nearest limit. NaN becomes 0, but for 64
// bits 0x8000000000000000.
Rule to_integer(const Format& integer) {
  const Number from_nan = integer.bits == 64 ? decode(integer, std::uint64_t{1} << 63) : 0;
  return {
      .definition = [from_nan](const Operands& x) { return std::isnan(x[0]) ? from_nan : x[0]; },
      .saturates = true};
}

CONFORMANCE_TABLE(HalfAndFloat) {
  add_numeric_tests({"HalfAndFloat", kCudaHalf, Level::smoke},
                    rounding_rows({{"__float2half_rn", "__float2half_rz", "__float2half_rd",
                                    "__float2half_ru", kFloat, kHalf}}));
  add_numeric_tests({"HalfAndFloat", kCudaHalf}, float_conversion_rows(kHalf));
  add_numeric_tests(
      {"HalfAndFloat", kCudaHalf},
      {{"__float2half2_rn", kPair, {kFloat}, "rounds x to nearest even, into both lanes"},
       {.function = "__floats2half2_rn",
        .result = kPair,
        .arguments = {kFloat, kFloat},
        .does = "rounds x into the low lane and y into the high one, to nearest even",
        .sources = {0, 1}}});
}

CONFORMANCE_TABLE(HalfToInteger) {
  const std::vector<RoundedConversion> table{
      {"__half2short_rn", "__half2short_rz", "__half2short_rd", "__half2short_ru", kHalf, kInt16,
       to_integer(kInt16)},
      {"__half2ushort_rn", "__half2ushort_rz", "__half2ushort_rd", "__half2ushort_ru", kHalf,
       kUint16, to_integer(kUint16)},
      {"__half2int_rn", "__half2int_rz", "__half2int_rd", "__half2int_ru", kHalf, kInt32,
       to_integer(kInt32)},
      {"__half2uint_rn", "__half2uint_rz", "__half2uint_rd", "__half2uint_ru", kHalf, kUint32,
       to_integer(kUint32)},
      {"__half2ll_rn", "__half2ll_rz", "__half2ll_rd", "__half2ll_ru", kHalf, kInt64,
       to_integer(kInt64)},
      {"__half2ull_rn", "__half2ull_rz", "__half2ull_rd", "__half2ull_ru", kHalf, kUint64,
       to_integer(kUint64)},
  };
  add_numeric_tests({"HalfToInteger", kCudaHalf}, rounding_rows(table));
}

CONFORMANCE_TABLE(IntegerToHalf) {
  const std::vector<RoundedConversion> table{
      {"__short2half_rn", "__short2half_rz", "__short2half_rd", "__short2half_ru", kInt16, kHalf},
      {"__ushort2half_rn", "__ushort2half_rz", "__ushort2half_rd", "__ushort2half_ru", kUint16,
       kHalf},
      {"__int2half_rn", "__int2half_rz", "__int2half_rd", "__int2half_ru", kInt32, kHalf},
      {"__uint2half_rn", "__uint2half_rz", "__uint2half_rd", "__uint2half_ru", kUint32, kHalf},
      {"__ll2half_rn", "__ll2half_rz", "__ll2half_rd", "__ll2half_ru", kInt64, kHalf},
      {"__ull2half_rn", "__ull2half_rz", "__ull2half_rd", "__ull2half_ru", kUint64, kHalf},
  };
  add_numeric_tests({"IntegerToHalf", kCudaHalf}, rounding_rows(table));
}

CONFORMANCE_TABLE(HalfClass) {
  add_numeric_tests({"HalfClass", kCudaHalf}, class_conversion_rows(kHalf));
  add_numeric_tests({"HalfClass", kCudaHalf}, construct_and_assign_rows(kHalf, {kInt64, kUint64}));
  add_numeric_tests({"HalfLanes", kCudaHalf}, lane_rows(kHalf));
  const Format bits = kHalf.as_bits();
  add_numeric_tests({"HalfLanes", kCudaHalf},
                    {{.function = "make_half2",
                      .result = {bits, 2},
                      .arguments = {bits, bits},
                      .does = "puts x in the low lane and y in the high one",
                      .sources = {0, 1}}});
  add_numeric_tests({"HalfRaw", kCudaHalf}, raw_rows(kHalf));
  add_numeric_tests({"HalfConstant", cuda_api("Half Arithmetic Constants"), Level::standard,
                     needs(HIPCTS_HAS_NARROW_CONSTANTS, "constants of __half")},
                    constant_rows(kHalf));
}

template <typename Bits>
void check_load(const std::string& kernel) {
  const std::vector<Bits> values = bit_patterns<Bits>();
  const Buffer<Bits> memory(values);
  std::vector<const Bits*> addresses(values.size());
  std::iota(addresses.begin(), addresses.end(), memory.data());
  expect_values(kernel, map_on_device<Bits>(kernel, addresses), values);
}

CONFORMANCE_TABLE(HalfLoad) {
  for (const std::string function : {"__ldg", "__ldca", "__ldcg", "__ldcs"}) {
    const Trait promise = promises(
        function + " gives the bits at its address, whatever it hints to the caches.", kCudaHalf);
    add_test("HalfLoad", function.substr(2) + "OfHalf", {covers(function), promise},
             [function] { check_load<std::uint16_t>(function + "(__half)"); });
    add_test("HalfLoad", function.substr(2) + "OfHalf2", {covers(function), promise},
             [function] { check_load<std::uint32_t>(function + "(__half2)"); });
  }
}

}  // namespace
}  // namespace hipcts
