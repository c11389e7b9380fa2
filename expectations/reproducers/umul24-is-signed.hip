// hipcc umul24-is-signed.hip -o umul24-is-signed && ./umul24-is-signed
//
// HIP's math API: __umul24 returns an unsigned int.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(unsigned x, unsigned y, long long* got) { *got = __umul24(x, y); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  long long* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(0x10000, 0x8000, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__umul24(0x10000, 0x8000) as a long long: got %lld, want 2147483648\n", *got);
  return *got != 2147483648;
}
