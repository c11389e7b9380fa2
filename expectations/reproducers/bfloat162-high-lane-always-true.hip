// hipcc bfloat162-high-lane-always-true.hip -o bfloat162-high-lane-always-true && ./bfloat162-high-lane-always-true
//
// hip_bf16.h: __hisnan2 "returns 1.0 if NaN, otherwise 0.0".
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(float2 x, float2* got) {
  *got = __bfloat1622float2(__hisnan2(__float22bfloat162_rn(x)));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float2* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(float2(0, 0), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hisnan2((0, 0)): got (%g, %g), want (0, 0)\n", got->x, got->y);
  return got->x != 0 || got->y != 0;
}
