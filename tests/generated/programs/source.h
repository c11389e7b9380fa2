#pragma once

#include <string>

#include "tests/generated/programs/evaluate.h"

namespace hipcts::generated {

// A kernel (const Input* in, Input argument, u64* out), and the functions that it calls. Result i
// is an array of its own type, with an element for each thread, at out + i * kThreads.
std::string source_of(const Kernel& kernel, std::string_view name);

// Such a kernel from text, with one result.
std::string source_of(std::string_view statements, Type type, std::string_view result,
                      std::string_view name);

std::vector<Type> result_types_of(const Kernel& kernel);

// What a kernel has left at `out`.
Results results_in(const std::uint64_t* out, const std::vector<Type>& types);

// Such as "u32 %, u32 +": the operators and statements in it, each once, without conversions.
std::string operators_of(const Kernel& kernel);

std::string literal(Type type, Value value);

}  // namespace hipcts::generated
