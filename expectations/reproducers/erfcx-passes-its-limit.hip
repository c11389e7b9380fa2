// hipcc erfcx-passes-its-limit.hip -o erfcx-passes-its-limit && ./erfcx-passes-its-limit
//
// OCML's User Guide: erfcx is within 6 ULP. One ULP is 2^-58 here.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

__global__ void compute(double x, double* got) { *got = erfcx(x); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  double* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(27.290158264445992, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("erfcx(27.290158264445992): got %.17g, want 0.0206598863218181265 within 6 ULP\n",
              *got);
  return !(std::abs(*got - 0.020659886321818126542L) <= 6 * 0x1p-58L);
}
