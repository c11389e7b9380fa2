#pragma once

#include <functional>

#include "tests/generated/programs/evaluate.h"

namespace hipcts::generated {

// What a stack makes of these kernels. A call costs a compilation, however many there are.
using RunKernels = std::function<std::vector<Results>(const std::vector<Kernel>&)>;

struct WrongKernel {
  Kernel kernel;
  Results got;
};

// Shrinks each kernel until no single step leaves it wrong. It must stay wrong in a thread in which
// it was wrong at first, so that it does not slip to another fault.
void reduce(std::vector<WrongKernel>& wrong, const Inputs& inputs, const RunKernels& run);

}  // namespace hipcts::generated
