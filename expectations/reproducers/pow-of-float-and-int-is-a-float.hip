// hipcc pow-of-float-and-int-is-a-float.hip -o pow-of-float-and-int-is-a-float && ./pow-of-float-and-int-is-a-float
//
// C++11, [c.math]: with an integer argument, pow works in double.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, int n, double* got) { *got = std::pow(x, n); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(2, 200, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("std::pow(2.0f, 200): got %g, want 1.60694e+60\n", *got);
  return !(std::abs(*got / 0x1p200 - 1) < 1e-14);
}
