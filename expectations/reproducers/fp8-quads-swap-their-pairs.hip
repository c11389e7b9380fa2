// hipcc fp8-quads-swap-their-pairs.hip -o fp8-quads-swap-their-pairs && ./fp8-quads-swap-their-pairs
//
// hip_fp8.h declares __hip_fp8x4_e4m3(const __half2 low, const __half2 high).
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float2 low, float2 high, float4* got) {
#if HIP_FP8_TYPE_OCP
  using Quad = __hip_fp8x4_e4m3;
#else  // gfx942 has only the FNUZ formats
  using Quad = __hip_fp8x4_e4m3_fnuz;
#endif
  *got = Quad(__float22half2_rn(low), __float22half2_rn(high)).operator float4();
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
  std::printf("__hip_fp8x4_e4m3((1, 2), (3, 4)): got (%g, %g, %g, %g), want (1, 2, 3, 4)\n", got->x,
              got->y, got->z, got->w);
  return got->x != 1 || got->y != 2 || got->z != 3 || got->w != 4;
}
