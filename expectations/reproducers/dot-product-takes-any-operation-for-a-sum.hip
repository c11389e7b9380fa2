// hipcc dot-product-takes-any-operation-for-a-sum.hip -o dot-product-takes-any-operation-for-a-sum && ./dot-product-takes-any-operation-for-a-sum
//
// The compiler makes a dot product of the last two terms, and must keep the sign of the first.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Input {
  unsigned word;
  signed char a, b;
};

__global__ void compute(const Input* inputs, int* got) {
  const Input& in = inputs[threadIdx.x];
  got[threadIdx.x] = unsigned(-2 * in.a) + unsigned(in.b * in.b) +
                     unsigned(in.a * static_cast<signed char>(in.word));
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
  *input = {0, -1, 111};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("-2 * -1 + 111 * 111 + -1 * 0: got %d, want 12323\n", *got);
  return *got != 12323;
}
