// hipcc erfinvf-passes-its-limit.hip -o erfinvf-passes-its-limit && ./erfinvf-passes-its-limit
//
// OCML's User Guide: erfinvf is within 3 ULP. One ULP is 2^-24 here.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(float x, float* got) { *got = erfinvf(x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(0.83448195f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("erfinvf(0.83448195): got %.9g, want 0.980580242833 within 3 ULP\n", *got);
  return !(std::abs(*got - 0.980580242833) <= 3 * 0x1p-24);
}
