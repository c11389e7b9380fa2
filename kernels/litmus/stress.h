#pragma once

// What makes the threads of a litmus test meet in many different ways.
namespace hipcts::kernels::litmus {

inline constexpr unsigned kScratchWords = 4096;

struct Stress {
  unsigned long long* scratch;  // which all waves read and write while they delay
  unsigned seed;
  unsigned longest_delay;  // in accesses to the scratch
  unsigned stagger;        // a further delay for each thread before its own in the shape
};

}  // namespace hipcts::kernels::litmus
