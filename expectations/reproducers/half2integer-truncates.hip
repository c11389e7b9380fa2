// hipcc half2integer-truncates.hip -o half2integer-truncates && ./half2integer-truncates
//
// _rn rounds to nearest.
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(float x, int* got) { *got = __half2int_rn(__float2half(x)); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0.75f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__half2int_rn(0.75): got %d, want 1\n", *got);
  return *got != 1;
}
