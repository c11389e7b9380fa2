#include "common/check/numeric_table.h"
#include "common/harness.h"

// Conversions among integers, float and double. A value that an integer type cannot hold is
// undefined, in C++ and for CUDA's intrinsics alike.
namespace hipcts {
namespace {

using namespace reference;

CONFORMANCE_TABLE(Cast) {
  std::vector<Format> types(kEachInteger.begin(), kEachInteger.end());
  types.insert(types.end(), {kFloat, kDouble});
  for (const Format& from : types) {
    std::vector rows{cast_row("", from, kBool)};
    for (const Format& to : types) {
      if (to.name != from.name) rows.push_back(cast_row("", from, to));
    }
    add_numeric_tests({"Cast"}, rows);
  }
}

CONFORMANCE_TABLE(RealToInteger) {
  for (const Format& real : {kFloat, kDouble}) {
    const std::string stem = fmt::format("__{}2", real.name);
    add_numeric_tests({"RealToInteger", Level::smoke}, rounding_rows(stem + "int", real, kInt32));
    add_numeric_tests({"RealToInteger"}, rounding_rows(stem + "uint", real, kUint32));
    add_numeric_tests({"RealToInteger"}, rounding_rows(stem + "ll", real, kInt64));
    add_numeric_tests({"RealToInteger"}, rounding_rows(stem + "ull", real, kUint64));
  }
}

CONFORMANCE_TABLE(IntegerToReal) {
  add_numeric_tests({"IntegerToReal", Level::smoke}, rounding_rows("__int2float", kInt32, kFloat));
  for (const auto& rows :
       {rounding_rows("__uint2float", kUint32, kFloat),
        rounding_rows("__ll2float", kInt64, kFloat),
        rounding_rows("__ull2float", kUint64, kFloat),
        rounding_rows("__ll2double", kInt64, kDouble),
        rounding_rows("__ull2double", kUint64, kDouble),
        {{"__int2double_rn", kDouble, {kInt32}}, {"__uint2double_rn", kDouble, {kUint32}}}}) {
    add_numeric_tests({"IntegerToReal"}, rows);
  }
}

CONFORMANCE_TABLE(DoubleToFloat) {
  add_numeric_tests({"DoubleToFloat"}, rounding_rows("__double2float", kDouble, kFloat));
}

NumericRow bit_cast_row(std::string function, const Format& from, const Format& to) {
  return {std::move(function), to.as_bits(), {from.as_bits()}};
}

NumericRow half_of_double(std::string function, int shift) {
  return {std::move(function), kInt32, {kDouble.as_bits()}, {[shift](const Operands& x) {
            return decode(kInt32, encode(kUint64, x[0]) >> shift);
          }}};
}

CONFORMANCE_TABLE(BitCast) {
  add_numeric_tests({"BitCast", Level::smoke},
                    {bit_cast_row("__float_as_int", kFloat, kInt32),
                     bit_cast_row("__float_as_uint", kFloat, kUint32),
                     bit_cast_row("__int_as_float", kInt32, kFloat),
                     bit_cast_row("__uint_as_float", kUint32, kFloat),
                     bit_cast_row("__double_as_longlong", kDouble, kInt64),
                     bit_cast_row("__longlong_as_double", kInt64, kDouble),
                     half_of_double("__double2hiint", 32),
                     half_of_double("__double2loint", 0),
                     {"__hiloint2double",
                      kDouble.as_bits(),
                      {kInt32.as_bits(), kInt32.as_bits()},
                      {[](const Operands& x) { return x[0] * 0x1p32L + x[1]; }}}});
}

}  // namespace
}  // namespace hipcts
