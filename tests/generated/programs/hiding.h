#pragma once

#include <functional>

#include "tests/generated/programs/tree.h"

// A pattern that a compiler gets wrong is avoided by hiding an operand from it. The program means
// the same, and the rest of it is still tested.
namespace hipcts::generated {

using Avoidance = std::function<void(Kernel&)>;
using NodeVisit = std::function<void(Expression&)>;

void hide(Expression& node);

// Operands come before their operators.
void for_each_node(Kernel& kernel, const NodeVisit& visit);
Avoidance at_each_node(NodeVisit visit);

Kernel avoiding(const std::vector<Avoidance>& avoidances, Kernel kernel);

}  // namespace hipcts::generated
