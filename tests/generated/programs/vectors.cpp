#include "tests/generated/programs/vectors.h"

#include <fmt/format.h>

#include <algorithm>

namespace hipcts::generated {
namespace {

using Element = std::int64_t;

enum class Signs { only_unsigned, only_signed, both };

struct Family {
  std::string_view name;
  Signs signs;
  std::string_view source;
  Element (*of_elements)(Element, Element, unsigned);
};

// The top four bits of each, so that not even a half is rounded.
Element small_multiply_add(Element a, Element b, unsigned bits) {
  return (a >> (bits - 4)) * (b >> (bits - 4)) + (a & 7);
}

const Family kFamilies[] = {
    {"add", Signs::only_unsigned, "a + b", [](Element a, Element b, unsigned) { return a + b; }},
    {"subtract", Signs::only_unsigned, "a - b",
     [](Element a, Element b, unsigned) { return a - b; }},
    {"multiply", Signs::only_unsigned, "1u * a * b",
     [](Element a, Element b, unsigned) {
       return static_cast<Element>(static_cast<Value>(a) * static_cast<Value>(b));
     }},
    {"shift_left", Signs::only_unsigned, "1u * a << (b & (bits - 1))",
     [](Element a, Element b, unsigned bits) { return a << (b & (bits - 1)); }},
    {"shift_right", Signs::both, "a >> (b & (bits - 1))",
     [](Element a, Element b, unsigned bits) { return a >> (b & (bits - 1)); }},
    {"high_half", Signs::both, "(a >> bits / 2) ^ b",
     [](Element a, Element b, unsigned bits) { return (a >> bits / 2) ^ b; }},
    {"minimum", Signs::both, "a < b ? a : b",
     [](Element a, Element b, unsigned) { return std::min(a, b); }},
    {"maximum", Signs::both, "a < b ? b : a",
     [](Element a, Element b, unsigned) { return std::max(a, b); }},
    {"less", Signs::both, "a < b ? ~(a ^ a) : a ^ a",
     [](Element a, Element b, unsigned) -> Element { return a < b ? -1 : 0; }},
    {"add_saturating", Signs::only_unsigned, "(V)(a + b) < a ? ~(a ^ a) : a + b",
     [](Element a, Element b, unsigned bits) { return std::min(a + b, (Element{1} << bits) - 1); }},
    {"subtract_saturating", Signs::only_unsigned, "a < b ? a ^ a : a - b",
     [](Element a, Element b, unsigned) { return std::max<Element>(a - b, 0); }},
    {"multiply_add_in_half", Signs::only_signed,
     "CONVERT(T, CONVERT(f16, a >> (bits - 4)) * CONVERT(f16, b >> (bits - 4)) + CONVERT(f16, a & "
     "7))",
     small_multiply_add},
    {"multiply_add_in_float", Signs::only_signed,
     "CONVERT(T, CONVERT(f32, a >> (bits - 4)) * CONVERT(f32, b >> (bits - 4)) + CONVERT(f32, a & "
     "7))",
     small_multiply_add},
};

std::vector<VectorOperation> all_operations() {
  std::vector<VectorOperation> operations;
  for (const Family& family : kFamilies) {
    for (const Type element : {Type::u8, Type::i8, Type::u16, Type::i16, Type::u32, Type::i32}) {
      const Signs sign = facts(element).is_signed ? Signs::only_signed : Signs::only_unsigned;
      if (family.signs != Signs::both && family.signs != sign) continue;
      for (const bool reverses_b : {false, true}) {
        operations.push_back({family.name, element, family.source, family.of_elements, reverses_b});
      }
    }
  }
  return operations;
}

}  // namespace

std::string VectorOperation::function() const {
  return fmt::format("{}_{}{}", name, reverses_b ? "crossed_" : "", facts(element).name);
}

Value VectorOperation::apply(Type word, Value left, Value right) const {
  const unsigned bits = facts(element).bits;
  const unsigned last = facts(word).bits - bits;
  Value result = 0;
  for (unsigned at = 0; at <= last; at += bits) {
    const auto a = static_cast<Element>(wrapped(element, left >> at));
    const auto b = static_cast<Element>(wrapped(element, right >> (reverses_b ? last - at : at)));
    result |= (of_elements(a, b, bits) & ((Value{1} << bits) - 1)) << at;
  }
  return result;
}

const std::vector<VectorOperation>& vector_operations() {
  static const std::vector<VectorOperation> operations = all_operations();
  return operations;
}

}  // namespace hipcts::generated
