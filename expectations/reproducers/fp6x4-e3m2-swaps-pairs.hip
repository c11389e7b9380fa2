// hipcc fp6x4-e3m2-swaps-pairs.hip -o fp6x4-e3m2-swaps-pairs && ./fp6x4-e3m2-swaps-pairs
//
// CUDA's __nv_fp6x4_e3m2 takes the low pair first, as HIP's __hip_fp6x4_e2m3 does.
#include <hip/hip_fp6.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float2 low, float2 high, float4* got) {
  *got = __hip_fp6x4_e3m2(__float22half2_rn(low), __float22half2_rn(high)).operator float4();
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float4* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(float2(1, 2), float2(3, 4), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_fp6x4_e3m2((1, 2), (3, 4)): got (%g, %g, %g, %g), want (1, 2, 3, 4)\n", got->x,
              got->y, got->z, got->w);
  return got->x != 1 || got->y != 2 || got->z != 3 || got->w != 4;
}
