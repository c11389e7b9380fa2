// hipcc -O0 half-rsqrt-rounds-twice-at-O0.hip -o half-rsqrt-rounds-twice-at-O0 && ./half-rsqrt-rounds-twice-at-O0
//
// cuda_fp16.h: hrsqrt rounds to nearest. This allows 1 ULP, which is 0.125 here, from the true
// 249.2747.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(unsigned short bits, float* got) {
  *got = __half2float(hrsqrt(__ushort_as_half(bits)));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(0x010e, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("hrsqrt of the half 0x010e: got %.9g, want 249.25\n", *got);
  return !(std::abs(*got - 249.2747) <= 0.125);
}
