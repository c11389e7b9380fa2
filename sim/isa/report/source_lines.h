#pragma once

#include <string>
#include <vector>

#include "sim/isa/types.h"

namespace hipsim {

struct Frame {
  std::string function;
  std::string line;  // "file:line:column"; empty without -g
};

// The function that holds the code at `address`, after those that were inlined into it. Empty if
// its code object cannot be read.
std::vector<Frame> frames_at(u64 address);

// The outermost of them, or the address.
std::string function_at(u64 address);

}  // namespace hipsim
