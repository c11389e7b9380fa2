// hipcc -O0 unsigned-division-counts-sign-bits.hip -o unsigned-division-counts-sign-bits && ./unsigned-division-counts-sign-bits
//
// 0xfffffffd is a large unsigned number, and not -3.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Input {
  unsigned char x;
};

__global__ void compute(const Input* inputs, int* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = 0xfffffffdu % unsigned(in.x);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Input* input;
  int* got;
  check(hipHostMalloc(&input, sizeof *input));
  check(hipHostMalloc(&got, sizeof *got));
  *input = {85};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("0xfffffffd %% 85: got %d, want 83\n", *got);
  return *got != 83;
}
