// hipcc imported-descriptor-stays-open.hip -o imported-descriptor-stays-open && ./imported-descriptor-stays-open
// cudaImportExternalMemory takes over the descriptor, so a program that comes from CUDA never
// closes it.
#include <fcntl.h>
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int main() {
  // A dma-buf, as AMD's Vulkan drivers give for an opaque descriptor.
  hipExternalMemoryHandleDesc handle{};
  handle.type = hipExternalMemoryHandleTypeOpaqueFd;
  handle.size = 4 << 20;
  void* memory = nullptr;
  check(hipMalloc(&memory, handle.size));
  check(hipMemGetHandleForAddressRange(&handle.handle.fd, memory, handle.size,
                                       hipMemRangeHandleTypeDmaBufFd, 0));

  hipExternalMemory_t imported = nullptr;
  check(hipImportExternalMemory(&imported, &handle));
  check(hipDestroyExternalMemory(imported));

  const bool is_open = fcntl(handle.handle.fd, F_GETFD) >= 0;
  printf("the descriptor after hipDestroyExternalMemory: got %s, want closed\n",
         is_open ? "open" : "closed");
  return is_open;
}
