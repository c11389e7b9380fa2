#pragma once

#include <span>

#include "tests/generated/compilers.h"

namespace hipcts::generated {

struct Launch {
  std::string kernel;
  std::string source;
  std::vector<Type> results;
  const Inputs* inputs;
};

// Compiles the kernels as one file, at -O<optimisation>, and runs each. A file that gives no code
// is halved until the kernels at fault are alone.
std::vector<Outcome> run_on_device(std::span<const Launch> launches, Compiler compiler,
                                   int optimisation);

}  // namespace hipcts::generated
