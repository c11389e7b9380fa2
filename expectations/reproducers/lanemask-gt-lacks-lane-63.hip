// hipcc lanemask-gt-lacks-lane-63.hip -o lanemask-gt-lacks-lane-63 && ./lanemask-gt-lacks-lane-63
//
// __lanemask_gt has the bits of the active lanes above the caller's.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

__global__ void read_masks(unsigned long long* got) { got[threadIdx.x] = __lanemask_gt(); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int lanes;
  check(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  if (lanes != 64) {
    std::puts("this needs waves of 64 lanes");
    return 2;
  }
  unsigned long long* got;
  check(hipHostMalloc(&got, lanes * sizeof *got));
  read_masks<<<1, lanes>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  std::printf("__lanemask_gt() in lane 0: got %#llx, want 0xfffffffffffffffe\n", got[0]);
  return got[0] != 0xfffffffffffffffe;
}
