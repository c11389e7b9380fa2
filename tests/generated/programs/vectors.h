#pragma once

#include <string>

#include "tests/generated/programs/tree.h"

namespace hipcts::generated {

// Takes two words as vectors, and gives the bits of a third.
struct VectorOperation {
  std::string_view name;
  Type element;
  // In terms of the vectors a and b, their type V, and the `bits` of an element.
  std::string_view source;
  std::int64_t (*of_elements)(std::int64_t a, std::int64_t b, unsigned bits);
  bool reverses_b = false;

  std::string function() const;  // "add_u16"
  Value apply(Type word, Value left, Value right) const;
};

// One that reverses b follows its twin that does not.
const std::vector<VectorOperation>& vector_operations();

}  // namespace hipcts::generated
