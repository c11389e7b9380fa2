// hipcc norm-of-infinity-and-nan.hip -o norm-of-infinity-and-nan && ./norm-of-infinity-and-nan
//
// CUDA's Math API: norm is infinite if a coordinate is, even beside a NaN.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(double x, double y, double* got) {
  const double coordinates[] = {x, y};
  *got = norm(2, coordinates);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(INFINITY, NAN, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("norm of (inf, NaN): got %.17g, want inf\n", *got);
  return *got != INFINITY;
}
