// hipcc ocp-short-seed-is-one-bit.hip -o ocp-short-seed-is-one-bit && ./ocp-short-seed-is-one-bit
//
// HIP's manual: a function with sr in its name rounds stochastically. 1.03125 is a quarter of the
// way from the E4M3 value 1 to the next, 1.125, whose bits are 0x39.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void count_rounded_up(float x, int* got) {
  int count = 0;
  for (unsigned i = 0; i < 1000; ++i) {
    const unsigned seed = i * 2654435761u;  // spreads over all bits
    count += __amd_cvt_fp16_to_fp8_sr(_Float16(x), __AMD_OCP_E4M3, short(seed >> 16)) == 0x39;
  }
  *got = count;
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int* got;
  check(hipHostMalloc(&got, sizeof *got));
  count_rounded_up<<<1, 1>>>(1.03125f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("seeds of 1000 that round 1.03125 up: got %d, want about 250\n", *got);
  return *got < 150 || *got > 350;
}
