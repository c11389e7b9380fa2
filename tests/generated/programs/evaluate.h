#pragma once

#include <exception>

#include "tests/generated/programs/tree.h"

namespace hipcts::generated {

// Each result's value in each thread.
using Results = std::vector<std::array<Value, kThreads>>;

// C++ leaves the node undefined for these inputs, or its floating result would have to be rounded.
struct Undefined : std::exception {
  explicit Undefined(const Expression& node) : where(&node) {}
  const Expression* where;
};

// What the kernel must give. Throws Undefined.
Results evaluate(const Kernel& kernel, const Inputs& inputs);

}  // namespace hipcts::generated
