#pragma once

#include <string>

#include "tests/generated/programs/reduce.h"

namespace hipcts::generated {

struct Compiled {
  std::string code;
  std::optional<Trouble> trouble{};
};

// Each compiles in a process of its own, so that a crash or a hang is a result.
using Compiler = Compiled (*)(const std::string& source, int optimisation);

Compiled compile_with_hiprtc(const std::string& source, int optimisation);
Compiled compile_with_hipcc(const std::string& source, int optimisation);

}  // namespace hipcts::generated
