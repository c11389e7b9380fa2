// hipcc bfloat16-pair-narrows-to-wrong-fp6-on-gfx950.hip -o bfloat16-pair-narrows-to-wrong-fp6-on-gfx950 && ./bfloat16-pair-narrows-to-wrong-fp6-on-gfx950
//
// 1 is 0x3f80 in bfloat16, and 0x8 in OCP's E2M3. It shows on gfx950.
#include <hip/hip_fp6.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__hip_bfloat162_raw x, unsigned* got) {
  *got = __hip_cvt_bfloat16raw2_to_fp6x2(x, __HIP_E2M3, hipRoundNearest) & 0x3f;
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>({0x3f80, 0}, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_cvt_bfloat16raw2_to_fp6x2((1, 0)), lane 0: got %#x, want 0x8\n", *got);
  return *got != 0x8;
}
