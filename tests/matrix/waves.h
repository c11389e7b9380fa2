#pragma once

#include <vector>

#include "kernels/matrix/arguments.h"
#include "tests/matrix/operands.h"

namespace hipcts::matrix {

using VariantFilter = bool (*)(const Variant& variant);

// One call of a builtin, as it was made and as it came out.
struct Wave {
  Call call;
  Operands operands;
  std::vector<SumRegisters> c;  // one for each lane
  std::vector<SumRegisters> d;
};

// Runs `waves_each` waves for each variant that the filter accepts. Skips the test if this GPU has
// none of them, or if the builtin is not yet due in the compiler.
std::vector<Wave> run_waves(const Builtin& builtin, VariantFilter filter, DrawOperands draw,
                            int waves_each);

}  // namespace hipcts::matrix
