// hipcc ilogb-of-nan.hip -o ilogb-of-nan && ./ilogb-of-nan
//
// C: ilogb of NaN is FP_ILOGBNAN.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(double x, int* got) {
  got[0] = ilogb(x);
  got[1] = FP_ILOGBNAN;
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int* got;
  check(hipHostMalloc(&got, 2 * sizeof *got));
  compute<<<1, 1>>>(NAN, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("ilogb(NaN): got %d, want %d\n", got[0], got[1]);
  return got[0] != got[1];
}
