#pragma once

#include "tests/building/toolchain.h"

// The programs of kernels/building/programs, which tests build from their sources.

namespace hipcts {

inline Citation clang_hip_support(std::string_view section) {
  return document(fmt::format("Clang's HIP Support, {}", section));
}

std::string program_source(std::string_view file);
// The folder from which they include.
std::string program_include_folder();

// Starts a command that compiles one of them, for no architecture yet.
Command hipcc_for_programs();

// Spares the compiler all of HIP's headers but the API's, which is most of its time. For tests
// whose subject is what happens after parsing, and not at the exhaustive level.
Command fewer_headers();

// Runs the program, and fails the test for each of its checks that is wrong or that ends it.
void expect_checks_hold(const std::string& program);

}  // namespace hipcts
