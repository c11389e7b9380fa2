// hipcc fp4-widens-to-zero-half-on-gfx950.hip -o fp4-widens-to-zero-half-on-gfx950 && ./fp4-widens-to-zero-half-on-gfx950
//
// 0x5 is 3 in OCP's E2M1. It shows on gfx950.
#include <hip/hip_fp4.h>
#include <hip/hip_runtime.h>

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
  convert<<<1, 1>>>(0x5, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_cvt_fp4_to_halfraw(0x5): got %.9g, want 3\n", *got);
  return *got != 3;
}
