// hipcc ocp-negative-zero-becomes-number-on-gfx950.hip -o ocp-negative-zero-becomes-number-on-gfx950 && ./ocp-negative-zero-becomes-number-on-gfx950
//
// 0x8 is -0 in OCP's E2M1.
#include <hip/hip_fp4.h>
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

struct Result {
  bool applies;
  float value;
};

__global__ void convert(__hip_fp4_storage_t bits, Result* got) {
#if defined(__gfx950__)
  __hip_fp4_e2m1 x;
  x.__x = bits;
  *got = {true, __bfloat162float(x.operator __hip_bfloat16_raw())};
#else
  got->applies = false;
#endif
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Result* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x8, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  if (!got->applies) {
    std::puts("this needs a gfx950");
    return 2;
  }
  std::printf("bfloat16 of the fp4 -0: got %g, want -0\n", got->value);
  return got->value != 0 || !std::signbit(got->value);
}
