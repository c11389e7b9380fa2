// hipcc bessel-i1-of-negative-arguments.hip -o bessel-i1-of-negative-arguments && ./bessel-i1-of-negative-arguments
//
// CUDA's Math API: cyl_bessel_i1 is the modified Bessel function of order 1, which is odd.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(double x, double* got) { *got = cyl_bessel_i1(x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(-10, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("cyl_bessel_i1(-10): got %.17g, want -2670.98830370125\n", *got);
  return !(std::abs(*got + 2670.98830370125) < 1e-9);
}
