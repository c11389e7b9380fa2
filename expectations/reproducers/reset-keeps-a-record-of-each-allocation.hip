// hipcc reset-keeps-a-record-of-each-allocation.hip -o reset-keeps-a-record-of-each-allocation && ./reset-keeps-a-record-of-each-allocation
// hipDeviceReset "deletes all streams created, memory allocated, kernels running, events created".
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

long heap_after_100_resets() {
  for (int i = 0; i < 100; ++i) {
    void* memory = nullptr;
    check(hipMalloc(&memory, 4 << 20));
    check(hipDeviceReset());
    // As the program's other mappings may, this makes the next allocation lie elsewhere.
    mmap(memory, 4 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  }
  return mallinfo2().uordblks;
}

int main() {
  const long before = heap_after_100_resets();
  const long lost = (heap_after_100_resets() - before) / 100;
  printf("bytes of heap that each allocation keeps after hipDeviceReset: got %ld, want 0\n", lost);
  return lost > 40;
}
