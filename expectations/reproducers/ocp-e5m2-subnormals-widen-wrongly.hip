// hipcc ocp-e5m2-subnormals-widen-wrongly.hip -o ocp-e5m2-subnormals-widen-wrongly && ./ocp-e5m2-subnormals-widen-wrongly
//
// 0x01 is 2^-16 in OCP's E5M2, and a half holds that exactly. gfx950, which has instructions for
// it, gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__amd_fp8_storage_t bits, float* got) {
  *got = __amd_cvt_fp8_to_fp16(bits, __AMD_OCP_E5M2);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x01, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__amd_cvt_fp8_to_fp16(0x01, E5M2): got %a, want 0x1p-16\n", *got);
  return *got != 0x1p-16;
}
