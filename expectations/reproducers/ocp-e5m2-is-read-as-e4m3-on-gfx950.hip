// hipcc ocp-e5m2-is-read-as-e4m3-on-gfx950.hip -o ocp-e5m2-is-read-as-e4m3-on-gfx950 && ./ocp-e5m2-is-read-as-e4m3-on-gfx950
//
// 0x71 is 10240 in OCP's E5M2. It shows on gfx950.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__amd_fp8_storage_t bits, float* got) {
  __hipext_ocp_fp8_e5m2 x;
  x.__x = bits;
  *got = x.get_scaled_bf16(0);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x71, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("get_scaled_bf16(0) of the E5M2 0x71: got %.9g, want 10240\n", *got);
  return *got != 10240;
}
