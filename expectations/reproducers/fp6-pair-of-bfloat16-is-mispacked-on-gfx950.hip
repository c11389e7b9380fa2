// hipcc fp6-pair-of-bfloat16-is-mispacked-on-gfx950.hip -o fp6-pair-of-bfloat16-is-mispacked-on-gfx950 && ./fp6-pair-of-bfloat16-is-mispacked-on-gfx950
//
// Each lane of an fp6x2 has a byte. 8, the bfloat16 0x4100, saturates to 0x1f in OCP's E2M3. It
// shows on gfx950.
#include <hip/hip_fp6.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(__hip_bfloat162_raw x, unsigned* got) {
  *got = __hip_cvt_bfloat16raw2_to_fp6x2(x, __HIP_E2M3, hipRoundNearest);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>({0, 0x4100}, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hip_cvt_bfloat16raw2_to_fp6x2((0, 8)): got %#x, want 0x1f00\n", *got);
  return *got != 0x1f00;
}
