// hipcc ocp-fp8-does-not-saturate-infinity.hip -o ocp-fp8-does-not-saturate-infinity && ./ocp-fp8-does-not-saturate-infinity
//
// hip_fp8.h: __HIP_SATFINITE means "Saturate to finite".
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

struct Result {
  bool applies;
  float value;
};

__global__ void convert(float x, Result* got) {
#if HIP_FP8_TYPE_OCP && !HIP_FP8_CVT_FAST_PATH
  const __hip_fp8_storage_t fp8 = __hip_cvt_float_to_fp8(x, __HIP_SATFINITE, __HIP_E5M2);
  *got = {true, __half2float(__hip_cvt_fp8_to_halfraw(fp8, __HIP_E5M2))};
#else
  got->applies = false;
#endif
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Result* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(INFINITY, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  if (!got->applies) {
    std::puts("this needs a GPU without fp8 instructions");
    return 2;
  }
  std::printf("__hip_cvt_float_to_fp8(inf, __HIP_SATFINITE, __HIP_E5M2): got %g, want 57344\n",
              got->value);
  return got->value != 57344;
}
