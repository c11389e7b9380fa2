#pragma once

#include <vector>

// Kernels that do nothing, and take a chosen number of an AMD GPU's registers.
namespace hipcts::kernels {

inline constexpr int kRegisterKernelThreads = 256;  // their launch bound

// Unless it is `only`, a kernel also has a few of the other kind, as any that does work has.
enum class Registers { scalar, vector, only_scalar, only_vector };

struct RegisterKernel {
  Registers many_of;
  const char* name;
  void (*pointer)();
};

std::vector<RegisterKernel> register_kernels();

}  // namespace hipcts::kernels
