// hipcc builtin-bfloat16-fma-rounds-twice.hip -o builtin-bfloat16-fma-rounds-twice && ./builtin-bfloat16-fma-rounds-twice
//
// IEEE 754: an fma rounds once. The product here is midway between two bfloat16 values, so the tiny
// negative addend decides for the lower one.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float y, float z, float* got) {
  *got = __bfloat162float(__hfma(__float2bfloat16(x), __float2bfloat16(y), __float2bfloat16(z)));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(1.5f, 1 + 0x1p-7f, -0x1p-30f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hfma(1.5, 1 + 2^-7, -2^-30): got %.9g, want 1.5078125\n", *got);
  return *got != 1.5078125;
}
