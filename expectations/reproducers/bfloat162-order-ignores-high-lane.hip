// hipcc bfloat162-order-ignores-high-lane.hip -o bfloat162-order-ignores-high-lane && ./bfloat162-order-ignores-high-lane
//
// < of two __hip_bfloat162 holds if it holds in both lanes, as __hblt2 does.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compare(float2 x, float2 y, bool* got) {
  *got = __float22bfloat162_rn(x) < __float22bfloat162_rn(y);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  bool* got;
  check(hipHostMalloc(&got, sizeof *got));
  compare<<<1, 1>>>(float2(0, 9), float2(1, 1), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("(0, 9) < (1, 1): got %d, want 0\n", *got);
  return *got != 0;
}
