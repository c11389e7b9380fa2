// hipcc half2ll-does-not-saturate.hip -o half2ll-does-not-saturate && ./half2ll-does-not-saturate
//
// cuda_fp16.h: __half2ll_rz of infinity is the largest long long.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void convert(float x, unsigned long long* got) { *got = __half2ll_rz(__float2half(x)); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned long long* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(INFINITY, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__half2ll_rz(inf): got %#llx, want 0x7fffffffffffffff\n", *got);
  return *got != 0x7fffffffffffffff;
}
