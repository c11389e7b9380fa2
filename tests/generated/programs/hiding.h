#pragma once

#include <functional>

#include "tests/generated/programs/tree.h"

// A pattern that a compiler gets wrong is avoided by hiding an operand from it. The program means
// the same, and the rest of it is still tested.
namespace hipcts::generated {

// Looks at one node, and may hide its operands.
using Avoidance = std::function<void(Expression&)>;

void hide(Expression& node);

// Operands come before their operators.
void for_each_node(Kernel& kernel, const std::function<void(Expression&)>& visit);

Kernel avoiding(const std::vector<Avoidance>& avoidances, Kernel kernel);

}  // namespace hipcts::generated
