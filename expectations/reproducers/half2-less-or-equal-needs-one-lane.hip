// hipcc half2-less-or-equal-needs-one-lane.hip -o half2-less-or-equal-needs-one-lane && ./half2-less-or-equal-needs-one-lane
//
// cuda_fp16.h: <= of two __half2 is __hble2, which asks it of both lanes.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compare(float2 x, float2 y, bool* got) {
  *got = __float22half2_rn(x) <= __float22half2_rn(y);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  bool* got;
  check(hipHostMalloc(&got, sizeof *got));
  compare<<<1, 1>>>(float2(2, 0), float2(1, 1), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("(2, 0) <= (1, 1): got %d, want 0\n", *got);
  return *got != 0;
}
