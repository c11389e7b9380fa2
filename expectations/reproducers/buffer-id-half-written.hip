// hipcc buffer-id-half-written.hip -o buffer-id-half-written && ./buffer-id-half-written
// cuPointerGetAttribute stores the id of a buffer as an unsigned long long.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  void* memory = nullptr;
  check(hipMalloc(&memory, 4096));

  unsigned long long over_zeros = 0;
  unsigned long long over_ones = ~0ULL;
  check(hipPointerGetAttribute(&over_zeros, HIP_POINTER_ATTRIBUTE_BUFFER_ID, memory));
  check(hipPointerGetAttribute(&over_ones, HIP_POINTER_ATTRIBUTE_BUFFER_ID, memory));
  printf("BUFFER_ID, asked again: got %#llx, want %#llx\n", over_ones, over_zeros);
  return over_ones != over_zeros;
}
