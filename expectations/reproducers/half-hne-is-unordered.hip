// hipcc half-hne-is-unordered.hip -o half-hne-is-unordered && ./half-hne-is-unordered
//
// cuda_fp16.h: __hne is false for NaN; __hneu is the form that is true.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compare(float x, float y, bool* got) {
  *got = __hne(__float2half(x), __float2half(y));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  bool* got;
  check(hipHostMalloc(&got, sizeof *got));
  compare<<<1, 1>>>(NAN, 1, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hne(NaN, 1): got %d, want 0\n", *got);
  return *got != 0;
}
