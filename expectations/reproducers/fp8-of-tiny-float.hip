// hipcc fp8-of-tiny-float.hip -o fp8-of-tiny-float && ./fp8-of-tiny-float
//
// The least E4M3 value is 2^-9, so 2^-71 rounds to zero. GPUs with fp8 instructions get this right.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float x, float* got) {
#if HIP_FP8_TYPE_OCP
  using Fp8 = __hip_fp8_e4m3;
#else  // gfx942 has only the FNUZ formats
  using Fp8 = __hip_fp8_e4m3_fnuz;
#endif
  *got = float(Fp8(x));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x1p-71f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_fp8_e4m3 of the float 2^-71: got %.9g, want 0\n", *got);
  return *got != 0;
}
