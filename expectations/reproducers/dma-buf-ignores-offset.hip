// hipcc dma-buf-ignores-offset.hip -o dma-buf-ignores-offset && ./dma-buf-ignores-offset
// hipMemGetHandleForAddressRange gives a handle for the address range that is asked for.
#include <hip/hip_runtime_api.h>
#include <sys/mman.h>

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

int main() {
  constexpr size_t kMiB = 1 << 20;
  char* memory = nullptr;
  check(hipMalloc(&memory, 4 * kMiB));
  for (int i = 0; i < 4; ++i) check(hipMemset(memory + i * kMiB, i, kMiB));
  check(hipDeviceSynchronize());

  int descriptor = -1;
  check(hipMemGetHandleForAddressRange(&descriptor, memory + kMiB, 3 * kMiB,
                                       hipMemRangeHandleTypeDmaBufFd, 0));

  const void* const mapped = mmap(nullptr, 4096, PROT_READ, MAP_SHARED, descriptor, 0);
  need(mapped != MAP_FAILED, "device memory that the host can map");
  const int got = *static_cast<const char*>(mapped);
  printf("the MiB at which the dma-buf of MiB 1 to 3 starts: got %d, want 1\n", got);
  return got != 1;
}
