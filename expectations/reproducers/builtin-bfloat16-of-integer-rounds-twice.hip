// hipcc builtin-bfloat16-of-integer-rounds-twice.hip -o builtin-bfloat16-of-integer-rounds-twice && ./builtin-bfloat16-of-integer-rounds-twice
//
// _rn rounds to nearest. 0x1010001 is just above the middle of the bfloat16 values 0x1000000 and
// 0x1020000.
#include <hip/hip_bf16.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void convert(int x, unsigned* got) { *got = __bfloat162float(__int2bfloat16_rn(x)); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0x1010001, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__int2bfloat16_rn(0x1010001): got %#x, want 0x1020000\n", *got);
  return *got != 0x1020000;
}
