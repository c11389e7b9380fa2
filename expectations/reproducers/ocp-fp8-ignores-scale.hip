// hipcc ocp-fp8-ignores-scale.hip -o ocp-fp8-ignores-scale && ./ocp-fp8-ignores-scale
//
// HIP's manual: a function with scale in its name scales the values. 0x38 is 1 in OCP's E4M3, and
// the scale is 2^3. gfx950, which has instructions for it, gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__amd_fp8_storage_t bits, __amd_scale_t scale, float* got) {
  *got = __amd_cvt_fp8_to_float_scale(bits, __AMD_OCP_E4M3, scale);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x38, 3, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__amd_cvt_fp8_to_float_scale(0x38, E4M3, 3): got %.9g, want 8\n", *got);
  return *got != 8;
}
