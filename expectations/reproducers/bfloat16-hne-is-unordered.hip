// hipcc bfloat16-hne-is-unordered.hip -o bfloat16-hne-is-unordered && ./bfloat16-hne-is-unordered
//
// cuda_bf16.h: __hne is false for NaN; __hneu is the form that is true.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compare(float x, float y, bool* got) {
  *got = __hne(__float2bfloat16(x), __float2bfloat16(y));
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
