// hipcc expm1-loses-minus-zero.hip -o expm1-loses-minus-zero && ./expm1-loses-minus-zero
//
// C's Annex F: expm1(-0) is -0.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(double x, double* got) { *got = expm1(x); }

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
  std::printf("expm1(-0): got %.17g, want -0\n", *got);
  return *got != 0 || !std::signbit(*got);
}
