// hipcc fns64-shifts-an-int.hip -o fns64-shifts-an-int && ./fns64-shifts-an-int
//
// With an offset of 0, __fns64 gives the base if that bit of the mask is set, as it does for bases
// below 31.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void compute(unsigned long long mask, unsigned base, int offset, int* got) {
  *got = __fns64(mask, base, offset);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int* got;
  check(hipHostMalloc(&got, sizeof *got));
  compute<<<1, 1>>>(1ull << 40, 40, 0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__fns64(1ull << 40, 40, 0): got %d, want 40\n", *got);
  return *got != 40;
}
