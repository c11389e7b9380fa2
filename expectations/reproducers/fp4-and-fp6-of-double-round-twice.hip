// hipcc fp4-and-fp6-of-double-round-twice.hip -o fp4-and-fp6-of-double-round-twice && ./fp4-and-fp6-of-double-round-twice
//
// The argument is just above the middle of the fp4 values 2 and 3, so the nearest is 3.
#include <hip/hip_fp4.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(double x, float* got) { *got = float(__hip_fp4_e2m1(x)); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(2.5000000000000004, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_fp4_e2m1(2.5000000000000004): got %.9g, want 3\n", *got);
  return *got != 3;
}
