// hipcc narrow-signed-quotient-wraps.hip -o narrow-signed-quotient-wraps && ./narrow-signed-quotient-wraps
//
// Both operands fit in 16 bits, but they are long long, and so is their quotient.
#include <hip/hip_runtime.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

struct Input {
  long long x, y;
};

__global__ void compute(const Input* inputs, long long* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = (in.x >> 48) / (in.y >> 48);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  Input* input;
  long long* got;
  check(hipHostMalloc(&input, sizeof *input));
  check(hipHostMalloc(&got, sizeof *got));
  *input = {LLONG_MIN, -1};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("-32768 / -1: got %lld, want 32768\n", *got);
  return *got != 32768;
}
