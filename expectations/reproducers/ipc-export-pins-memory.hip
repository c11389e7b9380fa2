// hipcc ipc-export-pins-memory.hip -o ipc-export-pins-memory && ./ipc-export-pins-memory
// hipFree gives back memory that no other process has opened.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

long free_mib() {
  size_t free = 0, total = 0;
  check(hipDeviceSynchronize());
  check(hipMemGetInfo(&free, &total));
  return free >> 20;
}

int main() {
  const long before = free_mib();
  void* memory;
  hipIpcMemHandle_t handle;
  check(hipMalloc(&memory, 512 << 20));
  check(hipIpcGetMemHandle(&handle, memory));
  check(hipFree(memory));
  const long lost = before - free_mib();
  printf("MiB still in use of 512 that were exported and freed: got %ld, want 0\n", lost);
  return lost > 256;
}
