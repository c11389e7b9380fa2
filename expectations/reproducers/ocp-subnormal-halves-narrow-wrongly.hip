// hipcc ocp-subnormal-halves-narrow-wrongly.hip -o ocp-subnormal-halves-narrow-wrongly && ./ocp-subnormal-halves-narrow-wrongly
//
// The least E5M2 value is 2^-16, so 2^-24 rounds to zero. gfx950, which has instructions for it,
// gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float x, unsigned* got) {
  const __amd_fp16x2_storage_t pair = {_Float16(x), _Float16(x)};
  *got = __amd_cvt_fp16x2_to_fp8x2(pair, __AMD_OCP_E5M2);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x1p-24f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__amd_cvt_fp16x2_to_fp8x2((2^-24, 2^-24), E5M2): got %#x, want 0\n", *got);
  return *got != 0;
}
