// hipcc jn-of-zero-is-nan.hip -o jn-of-zero-is-nan && ./jn-of-zero-is-nan
//
// HIP's math API: jn is the Bessel function of order n, which is 0 at 0 for every n above 0.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(int n, double x, double* got) { *got = jn(n, x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(2, 0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("jn(2, 0): got %.17g, want 0\n", *got);
  return *got != 0;
}
