// hipcc address-reserve-ignores-alignment.hip -o address-reserve-ignores-alignment && ./address-reserve-ignores-alignment
// The third parameter of hipMemAddressReserve is the alignment of the address.
#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  constexpr size_t kSize = 2 << 20, kAlignment = 64 << 20;
  int misaligned = 0;
  for (int i = 0; i < 8; ++i) {
    void* address = nullptr;
    check(hipMemAddressReserve(&address, kSize, kAlignment, nullptr, 0));
    if (reinterpret_cast<uintptr_t>(address) % kAlignment != 0) ++misaligned;
  }
  printf("ranges, of 8, that are not aligned to 64 MiB: got %d, want 0\n", misaligned);
  return misaligned != 0;
}
