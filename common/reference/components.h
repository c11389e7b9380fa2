#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

// What an operator of a vector type does to one component. C++17.
namespace hipcts::reference {

struct ComponentType {
  enum Kind { kSigned, kUnsigned, kReal };
  Kind kind;
  std::size_t size;
};

enum class ComponentOperator {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  negate,
  complement,
  increment,
  decrement,
  identity,
};

// Components are bit patterns in the low bytes of a word, and unary operators ignore `b`. Nothing
// comes back where C++ defines no result, or a signed result does not fit.
std::optional<std::uint64_t> apply_to_components(ComponentOperator op, ComponentType type,
                                                 std::uint64_t a, std::uint64_t b);

// Exact, for every type.
long double component_value(ComponentType type, std::uint64_t bits);

}  // namespace hipcts::reference
