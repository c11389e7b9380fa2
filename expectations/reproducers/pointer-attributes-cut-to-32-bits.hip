// hipcc pointer-attributes-cut-to-32-bits.hip -o pointer-attributes-cut-to-32-bits && ./pointer-attributes-cut-to-32-bits
// HIP_POINTER_ATTRIBUTE_RANGE_SIZE is the size of the address range of a pointer.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  const size_t size = (size_t{4096} + 2) << 20;
  void* memory = nullptr;
  check(hipMalloc(&memory, size));

  size_t got = 0;
  check(hipPointerGetAttribute(&got, HIP_POINTER_ATTRIBUTE_RANGE_SIZE, memory));
  printf("RANGE_SIZE of 4 GiB + 2 MiB: got %zu, want %zu\n", got, size);
  return got != size;
}
