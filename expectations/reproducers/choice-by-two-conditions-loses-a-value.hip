// hipcc choice-by-two-conditions-loses-a-value.hip -o choice-by-two-conditions-loses-a-value && ./choice-by-two-conditions-loses-a-value
//
// a is not 0 and b is true, so the condition holds. The fault needs these casts, and an argument
// this large.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Argument {
  long long before[2], x, after[7];
};

struct Input {
  int a, b;
};

__global__ void compute(const Input* inputs, Argument argument, unsigned* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = int(int(in.a == 0) || in.b) ? unsigned(argument.x) : 1u;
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
  *input = {1, 1};
  compute<<<1, 1>>>(input, {{}, 0x2a, {}}, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("(1 == 0 || 1) ? 0x2a : 1: got %#x, want 0x2a\n", *got);
  return *got != 0x2a;
}
