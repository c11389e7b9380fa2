// hipcc pool-address-range-gives-a-chunk.hip -o pool-address-range-gives-a-chunk && ./pool-address-range-gives-a-chunk
// hipMemGetAddressRange gives the base of the allocation behind a device pointer.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  char* memory = nullptr;
  check(hipMallocAsync(reinterpret_cast<void**>(&memory), 100 << 20, nullptr));
  check(hipStreamSynchronize(nullptr));

  void* base = nullptr;
  size_t size = 0;
  check(hipMemGetAddressRange(&base, &size, memory + (50 << 20)));
  printf("base for the middle of 100 MiB from hipMallocAsync: got %p, want %p\n", base, memory);
  return base != memory;
}
