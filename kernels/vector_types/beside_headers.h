#pragma once

#include "kernels/vector_types/operators.h"

// For a file that first includes other headers. It defines BESIDE as its name, and ASSIGNS as
// whether to use the operators that change an operand.
namespace hipcts::kernels {
namespace {

#define REGISTER(name, T) \
  VECTOR_MEMBERS(BESIDE ": ", name, T) VECTOR_OPERATORS(BESIDE ": ", ASSIGNS, name, T)
HIPCTS_COMMON_VECTOR_TYPES(REGISTER)

}  // namespace
}  // namespace hipcts::kernels
