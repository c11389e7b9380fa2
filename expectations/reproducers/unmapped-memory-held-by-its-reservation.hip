// hipcc unmapped-memory-held-by-its-reservation.hip -o unmapped-memory-held-by-its-reservation && ./unmapped-memory-held-by-its-reservation
// Physical memory is free once it has been unmapped and released, whatever becomes of its
// addresses.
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
  constexpr size_t kSize = 512 << 20;
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  void *address, *word;
  check(hipMemAddressReserve(&address, kSize, 0, nullptr, 0));
  check(hipMalloc(&word, 4));
  check(hipMemset(word, 0, 4));  // The null stream takes memory when it is first used.
  const long before = free_mib();

  hipMemGenericAllocationHandle_t memory;
  check(hipMemCreate(&memory, kSize, &properties, 0));
  check(hipMemMap(address, kSize, 0, memory, 0));
  check(hipMemSetAccess(address, kSize, &access, 1));
  check(hipMemUnmap(address, kSize));
  check(hipMemRelease(memory));
  const long lost = before - free_mib();
  printf("MiB still in use of 512 that were unmapped and released: got %ld, want 0\n", lost);
  return lost > 256;
}
