// hipcc refused-pool-allocation-keeps-its-chunks.hip -o refused-pool-allocation-keeps-its-chunks && ./refused-pool-allocation-keeps-its-chunks
// An allocation that fails takes no memory. This fills the GPU's memory for a moment.
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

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

long free_mib() {
  size_t free = 0, total = 0;
  check(hipDeviceSynchronize());
  check(hipMemGetInfo(&free, &total));
  return free >> 20;
}

int main() {
  void *ballast, *memory;
  check(hipMalloc(&ballast, (free_mib() - 1024) << 20));
  const long before = free_mib();
  need(hipMallocAsync(&memory, 2048L << 20, nullptr) == hipErrorOutOfMemory,
       "a GPU that runs out of memory");

  hipMemPool_t pool;
  check(hipDeviceGetDefaultMemPool(&pool, 0));
  check(hipMemPoolTrimTo(pool, 0));
  const long lost = before - free_mib();
  printf("MiB lost by a refused hipMallocAsync: got %ld, want 0\n", lost);
  fflush(stdout);
  _exit(lost > 512);  // A return would meet another defect, as the pool is destroyed.
}
