#pragma once

#include <string>

#include "tests/generated/programs/reduce.h"

namespace hipcts::generated {

// "thread 3, where in[threadIdx.x].u8s[0] = (u8)7: got 1u, want 2u", or what the compiler said.
std::string first_difference(const WrongKernel& wrong, const Inputs& inputs);

// A program that needs only hipcc, and exits 1 where that thread's result is wrong.
// One that troubles the compiler has only the kernel.
std::string reproducer_of(const WrongKernel& wrong, const Inputs& inputs, std::string_view command);

}  // namespace hipcts::generated
