// hipcc log1p-loses-minus-zero.hip -o log1p-loses-minus-zero && ./log1p-loses-minus-zero
//
// C's Annex F: log1p(-0) is -0.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(double x, double* got) { *got = log1p(x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(-0.0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("log1p(-0): got %.17g, want -0\n", *got);
  return *got != 0 || !std::signbit(*got);
}
