// hipcc address-range-of-registered-memory.hip -o address-range-of-registered-memory && ./address-range-of-registered-memory
// hipMemGetAddressRange gives the base of the allocation behind a device pointer, or
// hipErrorNotFound.
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

alignas(4096) char host[8192];

int main() {
  void* device = nullptr;
  check(hipHostRegister(host, sizeof host, hipHostRegisterMapped));
  check(hipHostGetDevicePointer(&device, host, 0));

  void* base = nullptr;
  size_t size = 0;
  const hipError_t result = hipMemGetAddressRange(&base, &size, device);
  if (result == hipErrorNotFound) {
    printf("base of registered memory: got hipErrorNotFound, want %p or that\n", device);
    return 0;
  }
  check(result);
  printf("base of registered memory: got %p, want %p\n", base, device);
  return base != device;
}
