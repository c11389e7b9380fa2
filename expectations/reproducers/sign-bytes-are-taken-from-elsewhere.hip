// hipcc sign-bytes-are-taken-from-elsewhere.hip -o sign-bytes-are-taken-from-elsewhere && ./sign-bytes-are-taken-from-elsewhere
//
// -1 >> 8 is -1, so all bits of the result are set.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Input {
  unsigned x;
  int i;
};

__global__ void compute(const Input* inputs, unsigned* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = int(in.x << 24) | (in.i >> 8);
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
  *input = {0xfe, -1};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("0xfe << 24 | -1 >> 8: got %#x, want 0xffffffff\n", *got);
  return *got != 0xffffffff;
}
