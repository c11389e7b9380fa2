// hipcc smid-reads-wrong-register-on-gfx12.hip -o smid-reads-wrong-register-on-gfx12 && ./smid-reads-wrong-register-on-gfx12
//
// amd_device_functions.h: __smid returns the wave's compute unit. It shows on gfx12.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <set>

__global__ void read_ids(unsigned* got) {
  if (threadIdx.x == 0) got[blockIdx.x] = __smid();
}

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  std::printf("set-up failed: %s\n", hipGetErrorName(status));
  std::exit(2);
}

int main() {
  int units;
  check(hipDeviceGetAttribute(&units, hipDeviceAttributeMultiprocessorCount, 0));
  if (units < 2) {
    std::puts("this needs more than one multiprocessor");
    return 2;
  }
  const int blocks = 16 * units;
  unsigned* got;
  check(hipHostMalloc(&got, blocks * sizeof *got));
  read_ids<<<blocks, 256>>>(got);
  check(hipGetLastError());
  check(hipDeviceSynchronize());
  const std::size_t ids = std::set<unsigned>(got, got + blocks).size();
  std::printf("values of __smid() on %d multiprocessors: got %zu, want several\n", units, ids);
  return ids < 2;
}
