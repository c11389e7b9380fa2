// hipcc yn-overflows-to-nan.hip -o yn-overflows-to-nan && ./yn-overflows-to-nan
//
// POSIX: yn of 0 is -HUGE_VAL.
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
  compute<<<1, 1>>>(3, 0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("yn(3, 0): got %.17g, want -inf\n", *got);
  return *got != -INFINITY;
}
