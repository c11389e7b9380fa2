// hipcc half-saturation-keeps-nan.hip -o half-saturation-keeps-nan && ./half-saturation-keeps-nan
//
// cuda_fp16.h: the saturating functions flush a NaN result to +0.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float y, float* got) {
  *got = __half2float(__hadd_sat(__float2half(x), __float2half(y)));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(INFINITY, -INFINITY, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hadd_sat(inf, -inf): got %.9g, want 0\n", *got);
  return *got != 0;
}
