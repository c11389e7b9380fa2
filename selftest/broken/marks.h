#pragma once

// Lines that the broken stack adds to a test's output.
namespace broken {

inline constexpr const char* kReadBack = "broken stack: the test read results back";
inline constexpr const char* kDroppedKernel = "broken stack: a kernel was dropped";

}  // namespace broken
