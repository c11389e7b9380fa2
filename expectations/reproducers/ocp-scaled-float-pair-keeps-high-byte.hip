// hipcc ocp-scaled-float-pair-keeps-high-byte.hip -o ocp-scaled-float-pair-keeps-high-byte && ./ocp-scaled-float-pair-keeps-high-byte
//
// 0x00 is 0 in OCP's E4M3, and 0x38 is 1. Their order is another defect, so this takes either.
// gfx950, which has instructions for it, gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__amd_fp8x2_storage_t bits, float2* got) {
  const auto pair = __amd_cvt_fp8x2_to_floatx2_scale(bits, __AMD_OCP_E4M3, 0);
  *got = float2(pair[0], pair[1]);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float2* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x3800, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__amd_cvt_fp8x2_to_floatx2_scale(0x3800, E4M3, 0): got (%g, %g), want 0 and 1\n",
              got->x, got->y);
  return got->x * got->y != 0 || got->x + got->y != 1;
}
