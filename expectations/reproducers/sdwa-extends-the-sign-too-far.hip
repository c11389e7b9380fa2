// hipcc sdwa-extends-the-sign-too-far.hip -o sdwa-extends-the-sign-too-far && ./sdwa-extends-the-sign-too-far
//
// An unsigned short has no bits above its sixteenth. It shows on gfx9, where the shift becomes an
// SDWA operand.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

struct Input {
  short x;
};

__global__ void compute(const Input* inputs, unsigned* got) {
  const Input& in = inputs[threadIdx.x];
  const short s = in.x + 1;
  const unsigned short high = s >> 8;
  got[threadIdx.x] = 1u + high;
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
  *input = {short(0xbf09)};
  compute<<<1, 1>>>(input, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("1u + (unsigned short)(short(0xbf0a) >> 8): got %#x, want 0xffc0\n", *got);
  return *got != 0xffc0;
}
