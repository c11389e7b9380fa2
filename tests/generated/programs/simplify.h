#pragma once

#include <optional>

#include "tests/generated/programs/tree.h"

namespace hipcts::generated {

// The kernel after one of its possible steps, which are numbered from 0, the larger ones first.
// Nothing if there are not so many.
std::optional<Kernel> after_step(Kernel kernel, std::size_t step);

// A step may leave a break without its loop, or a parameter without its function.
bool is_well_formed(const Kernel& kernel);

std::size_t size_of(const Kernel& kernel);

}  // namespace hipcts::generated
