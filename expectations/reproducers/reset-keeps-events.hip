// hipcc reset-keeps-events.hip -o reset-keeps-events && ./reset-keeps-events
// hipDeviceReset "deletes all streams created, memory allocated, kernels running, events created".
#include <hip/hip_runtime_api.h>
#include <malloc.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

long heap_after_reset_of_10000_events() {
  hipEvent_t event;
  for (int i = 0; i < 10000; ++i) check(hipEventCreate(&event));
  check(hipDeviceReset());
  return mallinfo2().uordblks;
}

int main() {
  const long before = heap_after_reset_of_10000_events();
  const long lost = (heap_after_reset_of_10000_events() - before) / 10000;
  printf("bytes of heap that each event keeps after hipDeviceReset: got %ld, want 0\n", lost);
  return lost > 50;
}
