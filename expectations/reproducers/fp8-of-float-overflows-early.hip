// hipcc fp8-of-float-overflows-early.hip -o fp8-of-float-overflows-early && ./fp8-of-float-overflows-early
//
// A value overflows only if it is too large after rounding. 57345 rounds to 57344, E5M2's largest
// value. GPUs with fp8 instructions get this right.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float x, float* got) {
  const auto format = HIP_FP8_TYPE_OCP ? __HIP_E5M2 : __HIP_E5M2_FNUZ;  // gfx942 has only FNUZ
  const __hip_fp8_storage_t fp8 = __hip_cvt_float_to_fp8(x, __HIP_NOSAT, format);
  *got = __half2float(__hip_cvt_fp8_to_halfraw(fp8, format));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(57345, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_cvt_float_to_fp8(57345, __HIP_NOSAT, E5M2): got %.9g, want 57344\n", *got);
  return *got != 57344;
}
