#pragma once

#include "tests/generated/programs/evaluate.h"

namespace hipcts::generated {

// Compiles the kernels as one file through hipRTC, at -O<optimisation>, and runs each.
std::vector<Results> run_on_device(const std::vector<Kernel>& kernels, const Inputs& inputs,
                                   int optimisation);

}  // namespace hipcts::generated
