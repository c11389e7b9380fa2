// hipcc mad64-drops-a-24-bit-mask.hip -o mad64-drops-a-24-bit-mask && ./mad64-drops-a-24-bit-mask
//
// The shifts keep the low 10 bits of x, so its bit 10 does not reach the product.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Input {
  unsigned long long x, y;
};

__global__ void compute(const Input* inputs, unsigned long long* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = 40 * (in.x << 54 >> 40) + in.y;
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Input* input;
  unsigned long long* got;
  check(hipHostMalloc(&input, sizeof *input));
  check(hipHostMalloc(&got, sizeof *got));
  *input = {0x401, 0};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("40 * (0x401 << 54 >> 40) + 0: got %#llx, want 0xa0000\n", *got);
  return *got != 0xa0000;
}
