// hipcc bfloat16-max-ignores-sign-of-zero.hip -o bfloat16-max-ignores-sign-of-zero && ./bfloat16-max-ignores-sign-of-zero
//
// cuda_bf16.h: for __hmax, +0.0 > -0.0.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float y, float* got) {
  *got = __bfloat162float(__hmax(__float2bfloat16(x), __float2bfloat16(y)));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(0.0f, -0.0f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__hmax(+0, -0): got %.9g, want 0\n", *got);
  return *got != 0 || std::signbit(*got);
}
