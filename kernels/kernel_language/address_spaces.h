#pragma once

namespace hipcts::kernels {

// For one block of half as many threads.
inline constexpr unsigned kReversedElements = 200;

// Of the kernels "shared N" and "generic N", which reverse elements of N bytes.
struct ReverseArguments {
  void* to;
  const void* from;
  void* staging;  // where the generic pointer leads; null for shared memory
};

}  // namespace hipcts::kernels
