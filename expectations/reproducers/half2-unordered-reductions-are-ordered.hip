// hipcc half2-unordered-reductions-are-ordered.hip -o half2-unordered-reductions-are-ordered && ./half2-unordered-reductions-are-ordered
//
// An unordered comparison is true for NaN, as __hltu and __hltu2 are.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compare(float x, float y, bool* got) {
  *got = __hbltu2(__float2half2_rn(x), __float2half2_rn(y));
}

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
  std::printf("__hbltu2((NaN, NaN), (0, 0)): got %d, want 1\n", *got);
  return *got != 1;
}
