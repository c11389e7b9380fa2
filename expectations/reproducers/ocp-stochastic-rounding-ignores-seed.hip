// hipcc ocp-stochastic-rounding-ignores-seed.hip -o ocp-stochastic-rounding-ignores-seed && ./ocp-stochastic-rounding-ignores-seed
//
// HIP's manual: a function with sr in its name rounds stochastically. 2.25 is a quarter of the way
// from the fp4 value 2 to the next, 3, whose bits are 0x5. gfx950, which has instructions for it,
// gets this right.
#include <hip/hip_ext_ocp.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void count_rounded_up(float x, int* got) {
  int count = 0;
  for (unsigned i = 0; i < 1000; ++i) {
    const unsigned seed = i * 2654435761u;  // spreads over all bits
    const __amd_floatx8_storage_t in = {x};
    count += (__amd_cvt_floatx8_to_fp4x8_sr_scale(in, __AMD_OCP_E2M1, seed, 0) & 0xf) == 0x5;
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
  count_rounded_up<<<1, 1>>>(2.25f, got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("seeds of 1000 that round 2.25 up: got %d, want about 250\n", *got);
  return *got < 150 || *got > 350;
}
