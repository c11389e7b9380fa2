// hipcc integer2half-rounds-to-nearest.hip -o integer2half-rounds-to-nearest && ./integer2half-rounds-to-nearest
//
// _ru rounds up. 2049 lies between the halves 2048 and 2050.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(int x, float* got) { *got = __half2float(__int2half_ru(x)); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  float* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(2049, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__int2half_ru(2049): got %.9g, want 2050\n", *got);
  return *got != 2050;
}
