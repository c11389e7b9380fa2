// hipcc sad-overflows.hip -o sad-overflows && ./sad-overflows
//
// HIP's math API: __sad returns |x - y| + z.
#include <hip/hip_runtime.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

struct Input {
  int x, y;
  unsigned z;
};

__global__ void compute(const Input* inputs, unsigned* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = __sad(in.x, in.y, in.z);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Input* input;
  unsigned* got;
  check(hipHostMalloc(&input, sizeof *input));
  check(hipHostMalloc(&got, sizeof *got));
  *input = {INT_MIN, 1, 0};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__sad(INT_MIN, 1, 0): got %#x, want 0x80000001\n", *got);
  return *got != 0x80000001;
}
