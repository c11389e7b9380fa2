// hipcc yn-of-minus-zero.hip -o yn-of-minus-zero && ./yn-of-minus-zero
//
// POSIX: yn of 0 is -HUGE_VAL, and -0 equals 0.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(int n, double x, double* got) { *got = yn(n, x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(2, -0.0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("yn(2, -0): got %.17g, want -inf\n", *got);
  return *got != -INFINITY;
}
