// hipcc dma-buf-is-one-whole-mapping.hip -o dma-buf-is-one-whole-mapping && ./dma-buf-is-one-whole-mapping
// hipMemGetHandleForAddressRange gives a handle for the address range that is asked for.
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  constexpr long kHalf = 2 << 20;
  hipMemAllocationProp properties{};
  properties.type = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  char* range = nullptr;
  check(hipMemAddressReserve(reinterpret_cast<void**>(&range), 2 * kHalf, 0, nullptr, 0));
  for (int i = 0; i < 2; ++i) {
    hipMemGenericAllocationHandle_t handle = nullptr;
    check(hipMemCreate(&handle, kHalf, &properties, 0));
    check(hipMemMap(range + i * kHalf, kHalf, 0, handle, 0));
  }
  const hipMemAccessDesc access{properties.location, hipMemAccessFlagsProtReadWrite};
  check(hipMemSetAccess(range, 2 * kHalf, &access, 1));

  int descriptor = -1;
  check(hipMemGetHandleForAddressRange(&descriptor, range, 2 * kHalf, hipMemRangeHandleTypeDmaBufFd,
                                       0));
  const long got = lseek(descriptor, 0, SEEK_END);
  printf("size of the dma-buf of two mappings: got %ld, want %ld\n", got, 2 * kHalf);
  return got < 2 * kHalf;
}
