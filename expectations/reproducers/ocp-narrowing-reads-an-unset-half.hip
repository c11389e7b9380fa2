// hipcc -O0 ocp-narrowing-reads-an-unset-half.hip -o ocp-narrowing-reads-an-unset-half && ./ocp-narrowing-reads-an-unset-half
//
// Zero converts to zero, whatever an earlier call has left on the stack. gfx950, which has
// instructions for it, gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__device__ void use_the_stack() {
  volatile int words[256];
  for (volatile int& word : words) word = -1;
}

__global__ void convert(float x, unsigned* got) {
  use_the_stack();
  const __amd_fp16x2_storage_t pair = {_Float16(x), _Float16(x)};
  *got = __amd_cvt_fp16x2_to_fp8x2(pair, __AMD_OCP_E5M2);
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  unsigned* got;
  check(hipHostMalloc(&got, sizeof *got));
  convert<<<1, 1>>>(0, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__amd_cvt_fp16x2_to_fp8x2((0, 0), E5M2): got %#x, want 0\n", *got);
  return *got != 0;
}
