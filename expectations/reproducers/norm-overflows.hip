// hipcc norm-overflows.hip -o norm-overflows && ./norm-overflows
//
// CUDA's Math API: normf has no undue overflow or underflow.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float* got) { *got = normf(1, &x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(1e30f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("normf of (1e30): got %g, want 1e+30\n", *got);
  return !(std::abs(*got - 1e30) < 1e24);
}
