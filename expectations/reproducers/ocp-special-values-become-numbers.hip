// hipcc ocp-special-values-become-numbers.hip -o ocp-special-values-become-numbers && ./ocp-special-values-become-numbers
//
// 0x8 is -0 in OCP's E2M1. gfx950, which has instructions for it, gets this right.
#include <hip/hip_fp4.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void convert(__hip_fp4_storage_t bits, float* got) {
  *got = __half2float(__hip_cvt_fp4_to_halfraw(bits, __HIP_E2M1));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x8, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_cvt_fp4_to_halfraw(0x8): got %.9g, want -0\n", *got);
  return *got != 0 || !std::signbit(*got);
}
