#include "common/check/numeric_table.h"
#include "common/harness.h"
#include "common/platform/numeric.h"
#include "common/reference/integer.h"

namespace hipcts {
namespace {

using namespace reference;
using Wide = __int128;

// HIP's math API lists CUDA's integer intrinsics as its own.
const Citation kCudaIntegers = cuda_api("Integer Intrinsics");

std::uint64_t bits(Number x, const Format& format = kUint64) { return encode(format, x); }
std::uint32_t word(Number x) { return bits(x); }
Wide wide(Number x) { return static_cast<Wide>(x); }
Number wrapped(const Format& format, Wide value) {
  return decode(format, static_cast<std::uint64_t>(value));
}

// For a function with several overloads.
NumericRow titled(NumericRow row) {
  row.test_name = row.function.substr(row.function.find_first_not_of('_')) + "Of" +
                  title_of(row.arguments[0].name());
  return row;
}

NumericRow leading_zeros_row(const RowName& function, const Format& type) {
  return {function,
          kInt32,
          {type},
          fmt::format("counts the leading zeros of {0} bits, and gives {0} for 0", type.bits),
          {[type](const Operands& x) { return leading_zeros(bits(x[0]), type.bits); }}};
}

// `lowest_bit` is the position that bit 0 has.
NumericRow first_set_row(const RowName& function, const Format& type, int lowest_bit = 1) {
  return {function,
          kInt32,
          {type},
          fmt::format(
              "gives the position of the lowest set bit, counted from {}, or {} if there is none",
              lowest_bit, lowest_bit - 1),
          {[=](const Operands& x) { return first_set(bits(x[0])) - 1 + lowest_bit; }}};
}

std::vector<NumericRow> nth_set_rows(const RowName& function, const Format& type) {
  const auto row = [&](const char* title, const char* does, int first_offset, int last_offset) {
    return NumericRow{.function = function,
                      .result = kInt32,
                      .arguments = {type, Shape(kUint32).within(0, type.bits - 1),
                                    Shape(kInt32).within(first_offset, last_offset)},
                      .does = does,
                      .rule = {[](const Operands& x) { return nth_set(bits(x[0]), x[1], x[2]); }},
                      .test_name = function.substr(2) + title};
  };
  return {
      row("Upwards", "finds the n-th set bit from the base up, or gives -1", 1, type.bits + 1),
      row("Downwards", "finds the n-th set bit from the base down for an offset of -n, or gives -1",
          -type.bits - 1, -1),
      row("AtTheBase", "with offset 0 gives the base if that bit is set, and otherwise -1", 0, 0)};
}

CONFORMANCE_TABLE(BitSearch) {
  add_numeric_tests(
      {"BitSearch", kCudaIntegers, Level::smoke},
      {leading_zeros_row("__clz", kInt32), leading_zeros_row("__clzll", kInt64),
       titled(first_set_row("__ffs", kInt32)), titled(first_set_row("__ffs", kUint32)),
       titled(first_set_row("__ffsll", kInt64)), titled(first_set_row("__ffsll", kUint64))});
  add_numeric_tests({"BitSearch", kCudaIntegers, Level::smoke, needs(HIPCTS_HAS_FNS, "__fns")},
                    nth_set_rows("__fns", kUint32));
  const auto on_amd = needs(HIPCTS_HAS_AMD_NUMERICS, "AMD's bit searches");
  const Citation manual = hip_manual("HIP math API, Integer intrinsics");
  const NumericSuite like_fns{"BitSearch", manual + cuda_api("__fns"), Level::standard, on_amd};
  add_numeric_tests(like_fns, nth_set_rows("__fns32", kUint32));
  add_numeric_tests(like_fns, nth_set_rows("__fns64", kUint64));
  add_numeric_tests({"BitSearch", manual, Level::standard, on_amd},
                    {first_set_row("__lastbit_u32_u64", kUint64, /*lowest_bit=*/0)});
  const auto isolated = [on_amd] {
    on_amd();
    load_isolated("integer/lastbit");
  };
  add_numeric_tests({"BitSearch", manual, Level::standard, isolated},
                    {first_set_row("__lastbit_u32_u32", kUint32, /*lowest_bit=*/0)});
}

NumericRow reverse_row(const RowName& function, const Format& type) {
  return same_type_row(function, type, Arity::unary,
                       fmt::format("reverses the order of {} bits", type.bits),
                       {[type](const Operands& x) { return reversed(bits(x[0]), type.bits); }});
}

enum class ShiftCount { wraps, clamps };

NumericRow funnel_row(const RowName& function, decltype(&funnel_left) funnel, ShiftCount count) {
  const bool clamps = count == ShiftCount::clamps;
  const std::string does = fmt::format(
      "shifts hi:lo {} by {}, and gives the {} word", funnel == funnel_left ? "left" : "right",
      clamps ? "min(shift, 32)" : "shift % 32", funnel == funnel_left ? "high" : "low");
  return same_type_row(function, kUint32, Arity::ternary, does, {[=](const Operands& x) {
                         return funnel(word(x[0]), word(x[1]),
                                       clamps ? std::min(word(x[2]), 32U) : word(x[2]) % 32);
                       }});
}

CONFORMANCE_TABLE(BitOrder) {
  add_numeric_tests(
      {"BitOrder", kCudaIntegers, Level::smoke},
      {reverse_row("__brev", kUint32), reverse_row("__brevll", kUint64),
       same_type_row(
           "__byte_perm", kUint32, Arity::ternary,
           "picks four of the eight bytes of y:x by the nibbles of its selector",
           {[](const Operands& x) { return permuted_bytes(word(x[0]), word(x[1]), word(x[2])); }}),
       funnel_row("__funnelshift_l", funnel_left, ShiftCount::wraps),
       funnel_row("__funnelshift_lc", funnel_left, ShiftCount::clamps),
       funnel_row("__funnelshift_r", funnel_right, ShiftCount::wraps),
       funnel_row("__funnelshift_rc", funnel_right, ShiftCount::clamps)});
}

// "The high order 8 bits of x and y are ignored."
NumericRow product24_row(const RowName& function, const Format& type) {
  return same_type_row(function, type, Arity::binary,
                       "gives the low 32 bits of the product of the low 24 bits of x and y",
                       {[type](const Operands& x) {
                         const Format narrow{"", type.kind, 24};
                         return wrapped(
                             type, wide(decode(narrow, bits(x[0])) * decode(narrow, bits(x[1]))));
                       }});
}

NumericRow high_product_row(const RowName& function, const Format& type) {
  return same_type_row(
      function, type, Arity::binary,
      fmt::format("gives the high {} bits of the whole product", type.bits),
      {[type](const Operands& x) {
        return wrapped(type, static_cast<unsigned __int128>(wide(x[0])) * wide(x[1]) >> type.bits);
      }});
}

CONFORMANCE_TABLE(PartialProduct) {
  add_numeric_tests(
      {"PartialProduct", kCudaIntegers, Level::smoke},
      {product24_row("__mul24", kInt32), product24_row("__umul24", kUint32),
       high_product_row("__mulhi", kInt32), high_product_row("__umulhi", kUint32),
       high_product_row("__mul64hi", kInt64), high_product_row("__umul64hi", kUint64)});
}

NumericRow average_row(const RowName& function, const Format& type, Rounding rounding) {
  const int bias = rounding == Rounding::up ? 1 : 0;
  return same_type_row(
      function, type, Arity::binary,
      fmt::format("gives (x + y{}) >> 1, with no overflow in the sum", bias == 1 ? " + 1" : ""),
      {[bias](const Operands& x) { return std::floor((x[0] + x[1] + bias) / 2); }});
}

CONFORMANCE_TABLE(HalvingAdd) {
  add_numeric_tests(
      {"HalvingAdd", kCudaIntegers, Level::smoke},
      {average_row("__hadd", kInt32, Rounding::down), average_row("__rhadd", kInt32, Rounding::up),
       average_row("__uhadd", kUint32, Rounding::down),
       average_row("__urhadd", kUint32, Rounding::up)});
}

NumericRow difference_row(const RowName& function, const Format& type) {
  return {function, type, {type, type, kUint32}, "gives |x - y| + z", {[type](const Operands& x) {
            return wrapped(type, wide(std::abs(x[0] - x[1]) + x[2]));
          }}};
}

CONFORMANCE_TABLE(IntegerMagnitude) {
  add_numeric_tests({"IntegerMagnitude", kCudaIntegers},
                    {difference_row("__sad", kInt32), difference_row("__usad", kUint32)});
}

// HIP gives only the declarations. The meaning is that of the V_DOT instructions in AMD's ISA
// manuals: the products of the parts of two words, summed with a third, clamped on request. Nothing
// says whether the products' own sum is clamped first, so it has to fit.
NumericRow dot_row(const Format& sum, const char* packed, int part_bits) {
  const Definition dot = [=](const Operands& x) -> Exact {
    const Format part{"", sum.kind, part_bits};
    Number total = 0;
    for (int shift = 0; shift < 32; shift += part_bits) {
      total += decode(part, word(x[0]) >> shift) * decode(part, word(x[1]) >> shift);
    }
    if (x[3] == 0) return wrapped(sum, wide(total + x[2]));
    return total > largest(sum) ? Exact::undefined() : total + x[2];
  };
  const Format words = kUint32.named(packed);
  return titled(
      {"amd_mixed_dot",
       sum,
       {words, words, sum, Shape(kBool).within(0, 1)},
       fmt::format("adds the products of the {}-bit parts of two {} to z, and clamps on request",
                   part_bits, packed),
       {.definition = dot, .saturates = true}});
}

CONFORMANCE_TABLE(IntegerDotProduct) {
  add_numeric_tests(
      {"IntegerDotProduct", document("no document; AMD's V_DOT instructions, which it stands for"),
       Level::standard, needs(HIPCTS_HAS_AMD_NUMERICS, "amd_mixed_dot")},
      {dot_row(kInt32, "short2", /*part_bits=*/16), dot_row(kUint32, "ushort2", /*part_bits=*/16),
       dot_row(kInt32, "char4", /*part_bits=*/8), dot_row(kUint32, "uchar4", /*part_bits=*/8),
       dot_row(kInt32, "int", /*part_bits=*/4), dot_row(kUint32, "unsigned", /*part_bits=*/4)});
}

}  // namespace
}  // namespace hipcts
