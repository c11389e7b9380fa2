#include "common/check/numeric_table.h"
#include "common/harness.h"
#include "common/platform/numeric.h"
#include "common/reference/integer.h"

// Values are those of CUDA's math API, whose integer intrinsics HIP's math API lists as its own.
namespace hipcts {
namespace {

using namespace reference;
using Wide = __int128;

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

NumericRow leading_zeros_row(std::string function, const Format& type) {
  return {std::move(function), kInt32, {type}, {[type](const Operands& x) {
            return leading_zeros(bits(x[0]), type.bits);
          }}};
}

// `lowest_bit` is the position that bit 0 has.
NumericRow first_set_row(std::string function, const Format& type, int lowest_bit = 1) {
  return {std::move(function), kInt32, {type}, {[=](const Operands& x) {
            return first_set(bits(x[0])) - 1 + lowest_bit;
          }}};
}

std::vector<NumericRow> nth_set_rows(const std::string& function, const Format& type) {
  const auto row = [&](const char* title, int first_offset, int last_offset) {
    return NumericRow{.function = function,
                      .result = kInt32,
                      .arguments = {type, Shape(kUint32).within(0, type.bits - 1),
                                    Shape(kInt32).within(first_offset, last_offset)},
                      .rule = {[](const Operands& x) { return nth_set(bits(x[0]), x[1], x[2]); }},
                      .test_name = function.substr(2) + title};
  };
  return {row("Upwards", 1, type.bits + 1), row("Downwards", -type.bits - 1, -1),
          row("AtTheBase", 0, 0)};
}

CONFORMANCE_TABLE(BitSearch) {
  add_numeric_tests(
      {"BitSearch", Level::smoke},
      {leading_zeros_row("__clz", kInt32), leading_zeros_row("__clzll", kInt64),
       titled(first_set_row("__ffs", kInt32)), titled(first_set_row("__ffs", kUint32)),
       titled(first_set_row("__ffsll", kInt64)), titled(first_set_row("__ffsll", kUint64))});
  add_numeric_tests({"BitSearch", Level::smoke, needs(HIPCTS_HAS_FNS, "__fns")},
                    nth_set_rows("__fns", kUint32));
  const auto on_amd = needs(HIPCTS_HAS_AMD_NUMERICS, "AMD's bit searches");
  for (const auto& rows : {nth_set_rows("__fns32", kUint32),
                           nth_set_rows("__fns64", kUint64),
                           {first_set_row("__lastbit_u32_u64", kUint64, 0)}}) {
    add_numeric_tests({"BitSearch", Level::standard, on_amd}, rows);
  }
  // HIP's manual offers both __lastbit functions in its note on __ffs.
  const auto isolated = [on_amd] {
    on_amd();
    load_isolated("integer/lastbit");
  };
  add_numeric_tests({"BitSearch", Level::standard, isolated},
                    {first_set_row("__lastbit_u32_u32", kUint32, 0)});
}

NumericRow reverse_row(std::string function, const Format& type) {
  return closed_row(std::move(function), type, 1,
                    {[type](const Operands& x) { return reversed(bits(x[0]), type.bits); }});
}

NumericRow funnel_row(std::string function, decltype(&funnel_left) funnel, bool clamps) {
  return closed_row(std::move(function), kUint32, 3, {[=](const Operands& x) {
                      return funnel(word(x[0]), word(x[1]),
                                    clamps ? std::min(word(x[2]), 32U) : word(x[2]) % 32);
                    }});
}

CONFORMANCE_TABLE(BitOrder) {
  add_numeric_tests({"BitOrder", Level::smoke},
                    {reverse_row("__brev", kUint32), reverse_row("__brevll", kUint64),
                     closed_row("__byte_perm", kUint32, 3, {[](const Operands& x) {
                                  return permuted_bytes(word(x[0]), word(x[1]), word(x[2]));
                                }}),
                     funnel_row("__funnelshift_l", funnel_left, false),
                     funnel_row("__funnelshift_lc", funnel_left, true),
                     funnel_row("__funnelshift_r", funnel_right, false),
                     funnel_row("__funnelshift_rc", funnel_right, true)});
}

// "The high order 8 bits of x and y are ignored."
NumericRow product24_row(std::string function, const Format& type) {
  return closed_row(std::move(function), type, 2, {[type](const Operands& x) {
                      const Format narrow{"", type.kind, 24};
                      return wrapped(type,
                                     wide(decode(narrow, bits(x[0])) * decode(narrow, bits(x[1]))));
                    }});
}

NumericRow high_product_row(std::string function, const Format& type) {
  return closed_row(
      std::move(function), type, 2, {[type](const Operands& x) {
        return wrapped(type, static_cast<unsigned __int128>(wide(x[0])) * wide(x[1]) >> type.bits);
      }});
}

CONFORMANCE_TABLE(PartialProduct) {
  add_numeric_tests(
      {"PartialProduct", Level::smoke},
      {product24_row("__mul24", kInt32), product24_row("__umul24", kUint32),
       high_product_row("__mulhi", kInt32), high_product_row("__umulhi", kUint32),
       high_product_row("__mul64hi", kInt64), high_product_row("__umul64hi", kUint64)});
}

// (x + y) >> 1 or (x + y + 1) >> 1, "avoiding overflow in the intermediate sum".
NumericRow average_row(std::string function, const Format& type, int bias) {
  return closed_row(std::move(function), type, 2,
                    {[bias](const Operands& x) { return std::floor((x[0] + x[1] + bias) / 2); }});
}

CONFORMANCE_TABLE(HalvingAdd) {
  add_numeric_tests({"HalvingAdd", Level::smoke},
                    {average_row("__hadd", kInt32, 0), average_row("__rhadd", kInt32, 1),
                     average_row("__uhadd", kUint32, 0), average_row("__urhadd", kUint32, 1)});
}

NumericRow difference_row(std::string function, const Format& type) {
  return {std::move(function), type, {type, type, kUint32}, {[type](const Operands& x) {
            return wrapped(type, wide(std::abs(x[0] - x[1]) + x[2]));
          }}};
}

CONFORMANCE_TABLE(IntegerMagnitude) {
  add_numeric_tests({"IntegerMagnitude"},
                    {difference_row("__sad", kInt32), difference_row("__usad", kUint32)});
}

// HIP gives only the declarations. The meaning is that of the V_DOT instructions in AMD's ISA
// manuals: the products of the parts of two words, summed with a third, clamped on request. Nothing
// says whether the products' own sum is clamped first, so it has to fit.
NumericRow dot_row(const Format& sum, std::string_view packed, int part_bits) {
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
  return titled({"amd_mixed_dot",
                 sum,
                 {words, words, sum, Shape(kBool).within(0, 1)},
                 {.definition = dot, .saturates = true}});
}

CONFORMANCE_TABLE(IntegerDotProduct) {
  add_numeric_tests(
      {"IntegerDotProduct", Level::standard, needs(HIPCTS_HAS_AMD_NUMERICS, "amd_mixed_dot")},
      {dot_row(kInt32, "short2", 16), dot_row(kUint32, "ushort2", 16), dot_row(kInt32, "char4", 8),
       dot_row(kUint32, "uchar4", 8), dot_row(kInt32, "int", 4), dot_row(kUint32, "unsigned", 4)});
}

}  // namespace
}  // namespace hipcts
