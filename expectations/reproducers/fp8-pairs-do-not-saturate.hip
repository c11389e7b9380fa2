// hipcc fp8-pairs-do-not-saturate.hip -o fp8-pairs-do-not-saturate && ./fp8-pairs-do-not-saturate
//
// hip_fp8.h: __HIP_SATFINITE means "Saturate to finite". It shows on GPUs with fp8 instructions.
// The second lane checks a fix: cast_to_f8x2_from_f32x2 also clamps y from x, which shows as
// (57344, 57344) once the clamped pair is the one that is converted.
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float2 x, float2* got) {
  const auto format = HIP_FP8_TYPE_OCP ? __HIP_E5M2 : __HIP_E5M2_FNUZ;  // gfx942 has only FNUZ
  const __hip_fp8x2_storage_t pair = __hip_cvt_float2_to_fp8x2(x, __HIP_SATFINITE, format);
  *got = __half22float2(__hip_cvt_fp8x2_to_halfraw2(pair, format));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float2* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(float2(1e6, 1), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf(
      "__hip_cvt_float2_to_fp8x2((1e6, 1), __HIP_SATFINITE, E5M2): got (%g, %g), want (57344, 1)\n",
      got->x, got->y);
  return got->x != 57344 || got->y != 1;
}
