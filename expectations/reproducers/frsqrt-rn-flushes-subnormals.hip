// hipcc frsqrt-rn-flushes-subnormals.hip -o frsqrt-rn-flushes-subnormals && ./frsqrt-rn-flushes-subnormals
//
// HIP's math API: __frsqrt_rn returns 1 / sqrt(x).
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float* got) { *got = __frsqrt_rn(x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(0x1p-148f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__frsqrt_rn(2^-148): got %.9g, want 1.88894659e+22\n", *got);
  return !(std::abs(*got / 0x1p74 - 1) < 1e-6);
}
