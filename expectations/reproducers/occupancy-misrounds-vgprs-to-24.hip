// hipcc occupancy-misrounds-vgprs-to-24.hip -o occupancy-misrounds-vgprs-to-24 && ./occupancy-misrounds-vgprs-to-24
// A cooperative grid as large as the occupancy allows is resident all at once, or grid.sync()
// hangs. This kernel takes 97 VGPRs, which shows the defect on gfx1100, gfx1101, gfx1151 and gfx12.
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

void need(bool present, const char* what) {
  if (present) return;
  printf("this needs %s\n", what);
  exit(2);
}

// The blocks wait for the host and not for each other, so a grid that does not fit still ends.
__global__ void __launch_bounds__(256) stay(volatile int* arrived, volatile int* released) {
#ifdef __HIP_DEVICE_COMPILE__
  asm volatile("" ::: "v96");
#endif
  if (threadIdx.x == 0) {
    arrived[blockIdx.x] = 1;
    while (*released == 0) __builtin_amdgcn_s_sleep(127);
  }
  __syncthreads();
}

int main() {
  hipDeviceProp_t device;
  check(hipGetDeviceProperties(&device, 0));
  need(device.cooperativeLaunch, "cooperative launches");
  int blocks = 0;
  check(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, stay, 256, 0));
  blocks *= device.multiProcessorCount;

  int* arrived;
  check(hipHostMalloc(&arrived, (blocks + 1) * sizeof(int)));
  memset(arrived, 0, (blocks + 1) * sizeof(int));
  int* released = arrived + blocks;
  void* arguments[] = {&arrived, &released};
  check(hipLaunchCooperativeKernel(stay, blocks, 256, arguments, 0, nullptr));
  long resident = 0;
  for (long before = -1; resident == 0 || (resident > before && resident < blocks);) {
    before = resident;
    sleep(2);
    resident = std::count(arrived, released, 1);
  }
  *(volatile int*)released = 1;
  check(hipDeviceSynchronize());
  printf("blocks that run at once: got %ld, want %d\n", resident, blocks);
  return resident != blocks;
}
