// hipcc mapped-external-memory-is-never-freed.hip -o mapped-external-memory-is-never-freed && ./mapped-external-memory-is-never-freed
// hipDestroyExternalMemory ends an import, so its memory is free once the exporter has freed it.
#include <fcntl.h>
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

long free_mib() {
  size_t available = 0, total = 0;
  check(hipMemGetInfo(&available, &total));
  return available >> 20;
}

int main() {
  const long before = free_mib();
  // A dma-buf, as AMD's Vulkan drivers give for an opaque descriptor.
  hipExternalMemoryHandleDesc handle{};
  handle.type = hipExternalMemoryHandleTypeOpaqueFd;
  handle.size = 512 << 20;
  void* memory = nullptr;
  check(hipMalloc(&memory, handle.size));
  check(hipMemGetHandleForAddressRange(&handle.handle.fd, memory, handle.size,
                                       hipMemRangeHandleTypeDmaBufFd, 0));

  hipExternalMemory_t imported = nullptr;
  check(hipImportExternalMemory(&imported, &handle));
  hipExternalMemoryBufferDesc part{};
  part.size = 8192;
  void* buffer = nullptr;
  check(hipExternalMemoryGetMappedBuffer(&buffer, imported, &part));
  check(hipFree(buffer));
  check(hipDestroyExternalMemory(imported));
  if (fcntl(handle.handle.fd, F_GETFD) >= 0) close(handle.handle.fd);
  check(hipFree(memory));

  const long lost = before - free_mib();
  printf("MiB still in use after all is freed: got %ld, want 0\n", lost);
  return lost > 256;
}
