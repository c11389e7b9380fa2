// hipcc refused-managed-allocation-keeps-its-object.hip -o refused-managed-allocation-keeps-its-object && ./refused-managed-allocation-keeps-its-object
// An allocation that fails takes no memory.
#include <hip/hip_runtime_api.h>
#include <malloc.h>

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

long heap_after_200_refusals() {
  void* memory;
  for (int i = 0; i < 200; ++i)
    need(hipMallocManaged(&memory, 1UL << 60) != hipSuccess, "a refusal");
  return mallinfo2().uordblks;
}

int main() {
  int devices = 0;
  check(hipGetDeviceCount(&devices));
  need(devices >= 2, "two GPUs");
  const long before = heap_after_200_refusals();
  const long lost = (heap_after_200_refusals() - before) / 200;
  printf("bytes of heap lost by each refused hipMallocManaged: got %ld, want 0\n", lost);
  return lost > 100;
}
