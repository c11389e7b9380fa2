// hipcc half-less-or-equal-with-nan.hip -o half-less-or-equal-with-nan && ./half-less-or-equal-with-nan
//
// IEEE 754: <= is false if either operand is NaN.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compare(float x, float y, bool* got) { *got = __float2half(x) <= __float2half(y); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  bool* got;
  check(hipHostMalloc(&got, sizeof *got));
  compare<<<1, 1>>>(NAN, 0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__half NaN <= 0: got %d, want 0\n", *got);
  return *got != 0;
}
