#pragma once

#include "tests/generated/programs/tree.h"

// What each operator gives, given the values of its operands. Both throw Undefined.
namespace hipcts::generated {

Value apply_unary(const Expression& node, Value operand);
Value apply_binary(const Expression& node, Value left, Value right);

}  // namespace hipcts::generated
