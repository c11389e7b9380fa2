// hipcc mixed-integer-extremes-go-through-double.hip -o mixed-integer-extremes-go-through-double && ./mixed-integer-extremes-go-through-double
//
// CUDA's Math API: max(long long, unsigned long long) compares and returns unsigned integers.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(long long x, unsigned long long y, unsigned long long* got) {
  *got = max(x, y);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned long long* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(0x7fffffffffffffff, 0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("max(0x7fffffffffffffffLL, 0ULL): got %#llx, want 0x7fffffffffffffff\n", *got);
  return *got != 0x7fffffffffffffff;
}
