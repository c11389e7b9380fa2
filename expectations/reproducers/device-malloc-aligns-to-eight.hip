// hipcc device-malloc-aligns-to-eight.hip -o device-malloc-aligns-to-eight && ./device-malloc-aligns-to-eight
//
// CUDA's programming guide: malloc in a kernel aligns to 16 bytes.
#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

__global__ void allocate(void** got) { got[threadIdx.x] = malloc(24); }

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  void** got;
  check(hipHostMalloc(&got, 64 * sizeof *got));
  allocate<<<1, 64>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  int misaligned = 0;
  for (int i = 0; i < 64; ++i) {
    check(got[i] ? hipSuccess : hipErrorOutOfMemory);
    misaligned += reinterpret_cast<std::uintptr_t>(got[i]) % 16 != 0;
  }
  std::printf("blocks of malloc(24) that are not aligned to 16: got %d of 64, want 0\n",
              misaligned);
  return misaligned != 0;
}
