// A program, and also a module, for each form that device code can take.
#include "kernels/building/programs/checks.h"

__device__ int addend = 1000;

// It takes what code objects of different versions lay out differently: hidden arguments, a stack
// and shared memory.
static __device__ __attribute__((noinline)) int sum_below(int n) {
  __shared__ volatile int limit;
  volatile int values[16];
  limit = n;
  for (int i = 0; i < 16; ++i) values[i] = i;
  int sum = 0;
  for (int i = 0; i < limit; ++i) sum += values[i];
  return sum * __builtin_amdgcn_workgroup_size_x();
}

extern "C" __global__ void sum_and_add(int* out, int n) { *out = sum_below(n) + addend; }

// 1 or 0 if the code is for that setting only, and otherwise -1.
extern "C" __global__ void tell_xnack(int* out, int) {
#ifdef __amdgcn_feature_xnack__
  *out = __amdgcn_feature_xnack__;
#else
  *out = -1;
#endif
}

int main(int, char** argv) {
  const Check checks[] = {{"a kernel", [] { return result_of(sum_and_add, 10); }, 1045},
                          {"a variable",
                           [] {
                             set_symbol(addend, 2000);
                             return result_of(sum_and_add, 5);
                           },
                           2010}};
  return RUN_CHECKS(checks, argv);
}
