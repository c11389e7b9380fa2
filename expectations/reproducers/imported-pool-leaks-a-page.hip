// hipcc imported-pool-leaks-a-page.hip -o imported-pool-leaks-a-page && ./imported-pool-leaks-a-page
// hipMemPoolDestroy releases the resources of a pool.
#include <hip/hip_runtime_api.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int shared_mappings() {
  std::ifstream maps("/proc/self/maps");
  int count = 0;
  for (std::string line; std::getline(maps, line);) count += line.find("/dev/shm/") != line.npos;
  return count;
}

int main() {
  hipMemPoolProps properties{};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = hipMemHandleTypePosixFileDescriptor;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t pool = nullptr;
  int descriptor = -1;
  check(hipMemPoolCreate(&pool, &properties));
  check(hipMemPoolExportToShareableHandle(&descriptor, pool, properties.handleTypes, 0));

  const int before = shared_mappings();
  for (int i = 0; i < 100; ++i) {
    hipMemPool_t imported = nullptr;
    check(hipMemPoolImportFromShareableHandle(
        &imported, reinterpret_cast<void*>(intptr_t{descriptor}), properties.handleTypes, 0));
    check(hipMemPoolDestroy(imported));
  }
  const int left = shared_mappings() - before;

  // The runtime leaves the file behind the descriptor too.
  const std::filesystem::path file =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor));
  if (file.parent_path() == "/dev/shm") std::filesystem::remove(file);
  printf("mappings left by 100 imported and destroyed pools: got %d, want 0\n", left);
  return left != 0;
}
