#pragma once

#include <string>

#include "tests/generated/programs/evaluate.h"

namespace hipcts::generated {

// The types and helpers that every kernel may use.
std::string_view prelude();

// A kernel (const Input* in, Input argument, u64* out), and the functions that it calls. Result i
// is an array of its own type, with an element for each thread, at out + i * kThreads.
std::string source_of(const Kernel& kernel, std::string_view name);

// What the kernel has left at `out`.
Results results_in(const std::uint64_t* out, const Kernel& kernel);

// Such as "u32 %, u32 +": the operators and statements in it, each once, without conversions.
std::string operators_of(const Kernel& kernel);

std::string literal(Type type, Value value);

}  // namespace hipcts::generated
