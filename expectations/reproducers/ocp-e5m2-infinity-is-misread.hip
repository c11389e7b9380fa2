// hipcc ocp-e5m2-infinity-is-misread.hip -o ocp-e5m2-infinity-is-misread && ./ocp-e5m2-infinity-is-misread
//
// 0x7b is 57344, the largest value of OCP's E5M2. gfx950, which has instructions for it, gets this
// right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__amd_fp8_storage_t bits, float* got) {
  *got = __amd_cvt_fp8_to_float(bits, __AMD_OCP_E5M2);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x7b, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__amd_cvt_fp8_to_float(0x7b, E5M2): got %.9g, want 57344\n", *got);
  return *got != 57344;
}
