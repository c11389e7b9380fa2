// hipcc bfloat162-hbneu2-needs-one-lane.hip -o bfloat162-hbneu2-needs-one-lane && ./bfloat162-hbneu2-needs-one-lane
//
// cuda_bf16.h: __hbneu2 is true only if both lanes differ.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compare(float2 x, float2 y, bool* got) {
  *got = __hbneu2(__float22bfloat162_rn(x), __float22bfloat162_rn(y));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  bool* got;
  check(hipHostMalloc(&got, sizeof *got));
  compare<<<1, 1>>>(float2(1, 2), float2(1, 3), got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hbneu2((1, 2), (1, 3)): got %d, want 0\n", *got);
  return *got != 0;
}
