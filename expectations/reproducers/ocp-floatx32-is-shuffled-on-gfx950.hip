// hipcc ocp-floatx32-is-shuffled-on-gfx950.hip -o ocp-floatx32-is-shuffled-on-gfx950 && ./ocp-floatx32-is-shuffled-on-gfx950
//
// E2M3 holds these values exactly, so a round trip changes nothing. It shows on gfx950.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float4 x, float4* got) {
  const __amd_floatx32_storage_t in = {x.x, x.y, x.z, x.w};
  const auto fp6 = __amd_cvt_floatx32_to_fp6x32_scale(in, __AMD_OCP_E2M3, 0);
  const auto out = __amd_cvt_fp6x32_to_floatx32_scale(fp6, __AMD_OCP_E2M3, 0);
  *got = float4(out[0], out[1], out[2], out[3]);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float4* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(float4(1, 2, 3, 4), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("(1, 2, 3, 4, 0, ...) to fp6x32 and back: got (%g, %g, %g, %g), want (1, 2, 3, 4)\n",
              got->x, got->y, got->z, got->w);
  return got->x != 1 || got->y != 2 || got->z != 3 || got->w != 4;
}
