#pragma once

// The kernels know no layout. They load each lane's registers, call the builtin, and store the
// registers that it gives.
namespace hipcts::kernels::matrix {

// Each of these is one lane's, and as large as any builtin needs.
struct alignas(16) FactorRegisters {
  unsigned a[8];
  unsigned b[8];
  unsigned indices;
  unsigned scales_a;
  unsigned scales_b;
};

struct alignas(16) SumRegisters {
  unsigned words[32];
};

// A block of the grid is one wave.
struct MatrixArguments {
  const int* variants;             // [wave], as numbered by variants_of()
  const FactorRegisters* factors;  // [wave][step][lane]
  const SumRegisters* c;           // [wave][lane]
  SumRegisters* d;                 // [wave][lane]
  int steps;                       // 1, except for Topic::loop
  int* has_builtin;                // 0 if the kernel was compiled without, and does nothing else
};

}  // namespace hipcts::kernels::matrix
