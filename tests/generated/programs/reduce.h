#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "tests/generated/programs/evaluate.h"

namespace hipcts::generated {

// Why a compiler gave no code.
struct Trouble {
  std::string verb;  // such as "crashes on"
  std::string log;
};

struct Outcome {
  Results got;
  std::optional<Trouble> trouble{};
};

// What a stack makes of these kernels. A call costs a compilation, however many there are.
using RunKernels = std::function<std::vector<Outcome>(const std::vector<Kernel>&)>;

struct WrongKernel {
  Kernel kernel;
  Outcome outcome;
};

bool is_right(const Outcome& outcome, const Kernel& kernel, const Inputs& inputs);

// Shrinks the kernel until no single step leaves it wrong, or the time is over. So that it does not
// slip to another fault, it must stay wrong in a thread in which it was wrong at first, or trouble
// the compiler in the same way.
WrongKernel reduce(WrongKernel wrong, const Inputs& inputs, const RunKernels& run,
                   std::chrono::seconds time);

}  // namespace hipcts::generated
