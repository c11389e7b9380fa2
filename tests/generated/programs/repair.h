#pragma once

#include "tests/generated/programs/tree.h"

namespace hipcts::generated {

// Changes just the nodes that are undefined for these inputs. A guard on every operator would hide
// from the compiler the patterns that it is to meet.
void make_defined(Kernel& kernel, const Inputs& inputs);

}  // namespace hipcts::generated
