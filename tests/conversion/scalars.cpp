#include "common/check/numeric_table.h"
#include "common/harness.h"

// Conversions among integers, float and double. A value that an integer type cannot hold is
// undefined, in C++ and for CUDA's intrinsics alike.
namespace hipcts {
namespace {

using namespace reference;

const Citation kCudaCasts = cuda_api("Type Casting Intrinsics");

CONFORMANCE_TABLE(Cast) {
  std::vector<Format> types(kEachInteger.begin(), kEachInteger.end());
  types.insert(types.end(), {kFloat, kDouble});
  for (const Format& from : types) {
    std::vector rows{cast_row("", from, kBool)};
    for (const Format& to : types) {
      if (to.name != from.name) rows.push_back(cast_row("", from, to));
    }
    add_numeric_tests({"Cast", document("C++ standard, [conv]") + document("IEEE 754")}, rows);
  }
}

CONFORMANCE_TABLE(RealToInteger) {
  const std::vector<RoundedConversion> smoke{
      {"__float2int_rn", "__float2int_rz", "__float2int_rd", "__float2int_ru", kFloat, kInt32},
      {"__double2int_rn", "__double2int_rz", "__double2int_rd", "__double2int_ru", kDouble, kInt32},
  };
  const std::vector<RoundedConversion> standard{
      {"__float2uint_rn", "__float2uint_rz", "__float2uint_rd", "__float2uint_ru", kFloat, kUint32},
      {"__float2ll_rn", "__float2ll_rz", "__float2ll_rd", "__float2ll_ru", kFloat, kInt64},
      {"__float2ull_rn", "__float2ull_rz", "__float2ull_rd", "__float2ull_ru", kFloat, kUint64},
      {"__double2uint_rn", "__double2uint_rz", "__double2uint_rd", "__double2uint_ru", kDouble,
       kUint32},
      {"__double2ll_rn", "__double2ll_rz", "__double2ll_rd", "__double2ll_ru", kDouble, kInt64},
      {"__double2ull_rn", "__double2ull_rz", "__double2ull_rd", "__double2ull_ru", kDouble,
       kUint64},
  };
  add_numeric_tests({"RealToInteger", kCudaCasts, Level::smoke}, rounding_rows(smoke));
  add_numeric_tests({"RealToInteger", kCudaCasts}, rounding_rows(standard));
}

CONFORMANCE_TABLE(IntegerToReal) {
  const std::vector<RoundedConversion> smoke{
      {"__int2float_rn", "__int2float_rz", "__int2float_rd", "__int2float_ru", kInt32, kFloat},
  };
  const std::vector<RoundedConversion> standard{
      {"__uint2float_rn", "__uint2float_rz", "__uint2float_rd", "__uint2float_ru", kUint32, kFloat},
      {"__ll2float_rn", "__ll2float_rz", "__ll2float_rd", "__ll2float_ru", kInt64, kFloat},
      {"__ull2float_rn", "__ull2float_rz", "__ull2float_rd", "__ull2float_ru", kUint64, kFloat},
      {"__ll2double_rn", "__ll2double_rz", "__ll2double_rd", "__ll2double_ru", kInt64, kDouble},
      {"__ull2double_rn", "__ull2double_rz", "__ull2double_rd", "__ull2double_ru", kUint64,
       kDouble},
  };
  add_numeric_tests({"IntegerToReal", kCudaCasts, Level::smoke}, rounding_rows(smoke));
  add_numeric_tests({"IntegerToReal", kCudaCasts}, rounding_rows(standard));
  add_numeric_tests({"IntegerToReal", kCudaCasts},
                    {{"__int2double_rn", kDouble, {kInt32}, "converts every value exactly"},
                     {"__uint2double_rn", kDouble, {kUint32}, "converts every value exactly"}});
}

CONFORMANCE_TABLE(DoubleToFloat) {
  const std::vector<RoundedConversion> table{
      {"__double2float_rn", "__double2float_rz", "__double2float_rd", "__double2float_ru", kDouble,
       kFloat},
  };
  add_numeric_tests({"DoubleToFloat", kCudaCasts}, rounding_rows(table));
}

NumericRow bit_cast_row(const RowName& function, const Format& from, const Format& to) {
  return {function, to.as_bits(), {from.as_bits()}, "keeps every bit as it is"};
}

NumericRow word_of_double_row(const RowName& function, int first_bit) {
  return {function,
          kInt32,
          {kDouble.as_bits()},
          fmt::format("gives bits {} to {} of a double", first_bit, first_bit + 31),
          {[first_bit](const Operands& x) {
            return decode(kInt32, encode(kUint64, x[0]) >> first_bit);
          }}};
}

CONFORMANCE_TABLE(BitCast) {
  const std::vector<NumericRow> rows{
      bit_cast_row("__float_as_int", kFloat, kInt32),
      bit_cast_row("__float_as_uint", kFloat, kUint32),
      bit_cast_row("__int_as_float", kInt32, kFloat),
      bit_cast_row("__uint_as_float", kUint32, kFloat),
      bit_cast_row("__double_as_longlong", kDouble, kInt64),
      bit_cast_row("__longlong_as_double", kInt64, kDouble),
      word_of_double_row("__double2hiint", /*first_bit=*/32),
      word_of_double_row("__double2loint", /*first_bit=*/0),
      {"__hiloint2double",
       kDouble.as_bits(),
       {kInt32.as_bits(), kInt32.as_bits()},
       "makes a double of its high 32 bits and its low 32 bits",
       {[](const Operands& x) { return x[0] * 0x1p32L + x[1]; }}},
  };
  add_numeric_tests({"BitCast", kCudaCasts, Level::smoke}, rows);
}

}  // namespace
}  // namespace hipcts
