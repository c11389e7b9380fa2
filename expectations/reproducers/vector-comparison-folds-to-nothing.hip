// hipcc vector-comparison-folds-to-nothing.hip -o vector-comparison-folds-to-nothing && ./vector-comparison-folds-to-nothing
//
// 1 < 2 holds in element 0, so the low byte is 0xff ^ 0xcc.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

using Pair = unsigned short __attribute__((vector_size(4)));

__device__ unsigned less(unsigned x, unsigned y) { return unsigned(Pair(x) < Pair(y)); }
__device__ unsigned mix(unsigned x, unsigned y) { return unsigned((Pair(x) >> 8) ^ Pair(y)); }

struct Input {
  unsigned x;
};

__global__ void compute(const Input* inputs, unsigned* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = static_cast<signed char>(mix(less(1, in.x), 0x7286eecc));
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
  *input = {2};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("the low byte of ((1 < 2) >> 8) ^ 0xeecc: got %#x, want 0x33\n", *got);
  return *got != 0x33;
}
