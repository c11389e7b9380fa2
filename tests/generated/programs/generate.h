#pragma once

#include "common/inputs/random.h"
#include "tests/generated/programs/tree.h"

namespace hipcts::generated {

enum class Kind { expressions, control_flow, arrays, many_values };

Inputs generate_inputs(Random& random);

// Nothing in it is undefined for these inputs.
Kernel generate_kernel(Kind kind, const Inputs& inputs, Random& random);

}  // namespace hipcts::generated
