// hipcc jn-recurrence-is-unstable.hip -o jn-recurrence-is-unstable && ./jn-recurrence-is-unstable
//
// HIP's math API: jnf is the Bessel function of order n. This allows CUDA's absolute error of
// 2.2e-6.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(int n, float x, float* got) { *got = jnf(n, x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(14, 1, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("jnf(14, 1): got %.9g, want 6.885408e-16\n", *got);
  return !(std::abs(*got - 6.885408e-16) <= 2.2e-6);
}
