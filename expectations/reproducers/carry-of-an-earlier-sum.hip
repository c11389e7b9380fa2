// hipcc carry-of-an-earlier-sum.hip -o carry-of-an-earlier-sum && ./carry-of-an-earlier-sum
//
// A saturating addition. Adding 13 to this square does not overflow.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Input {
  unsigned long long x;
};

__global__ void compute(const Input* inputs, unsigned long long* got) {
  const Input& in = inputs[threadIdx.x];
  const unsigned long long square = in.x * in.x;
  got[threadIdx.x] = square + 13 < square ? ~0ull : square + 13;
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
  *input = {0x1cebd8397b647bc5};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("x * x + 13, saturated: got %#llx, want 0x12c3441a3bbee5a6\n", *got);
  return *got != 0x12c3441a3bbee5a6;
}
