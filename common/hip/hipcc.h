#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "common/program/child_program.h"

namespace hipcts {

// A compiler that uses more of the processor than this is taken to hang. Unlike a wall clock, it
// does not depend on the machine's load.
inline constexpr std::chrono::seconds kCompilersTime{120};

// The hipcc that built the suite, or else one of the same release in ROCM_PATH, /opt/rocm or PATH.
// Skips the test if there is none.
const std::string& require_hipcc();

// The arguments of `env` that give one of HIP's tools its environment.
std::vector<std::string> tool_settings();

// What the compiler must be told for the loaded runtime to accept its code objects. Mostly empty.
std::string code_object_flag();

// Runs it in the environment that the build gave it, with that flag. The caller names the
// architecture.
ChildRun run_hipcc(const std::vector<std::string>& arguments,
                   std::chrono::seconds processor_time = kCompilersTime);

}  // namespace hipcts
