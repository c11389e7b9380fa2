// hipcc saturatef-keeps-nan-and-minus-zero.hip -o saturatef-keeps-nan-and-minus-zero && ./saturatef-keeps-nan-and-minus-zero
//
// CUDA's Math API: __saturatef gives +0 for NaN, and for any x <= 0.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float y, float2* got) {
  *got = float2(__saturatef(x), __saturatef(y));
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float2* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(NAN, -0.0f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__saturatef of NaN and of -0: got (%g, %g), want (0, 0)\n", got->x, got->y);
  return got->x != 0 || got->y != 0 || std::signbit(got->y);
}
