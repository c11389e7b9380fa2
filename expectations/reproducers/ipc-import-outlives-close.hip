// hipcc -std=c++17 ipc-import-outlives-close.hip -o ipc-import-outlives-close && ./ipc-import-outlives-close
// After hipIpcCloseMemHandle a process holds nothing of the allocation.
// On a GPU the memory shows. hipsim holds an imported buffer by a file descriptor.
#include <hip/hip_runtime_api.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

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

long free_mib() {
  size_t free = 0, total = 0;
  check(hipDeviceSynchronize());
  check(hipMemGetInfo(&free, &total));
  return free >> 20;
}

long descriptors() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

// Opens and closes an allocation of a new process, and waits for the end of that process.
void import_once(const std::string& program) {
  FILE* const exporter = popen((program + " export").c_str(), "r");
  hipIpcMemHandle_t handle;
  need(fread(&handle, sizeof handle, 1, exporter) == 1, "an exported allocation");
  void* memory;
  check(hipIpcOpenMemHandle(&memory, handle, hipIpcMemLazyEnablePeerAccess));
  check(hipIpcCloseMemHandle(memory));
  pclose(exporter);
}

int main(int argc, char** argv) {
  if (argc > 1) {
    void* memory;
    hipIpcMemHandle_t handle;
    check(hipMalloc(&memory, 512 << 20));
    check(hipIpcGetMemHandle(&handle, memory));
    // This ends when the importer closes the pipe.
    while (fwrite(&handle, sizeof handle, 1, stdout) == 1) continue;
    return 0;
  }
  import_once(argv[0]);
  const long free_before = free_mib(), open_before = descriptors();
  import_once(argv[0]);
  sleep(1);  // The driver frees the memory of a process a little after its end.
  const long mib = free_before - free_mib(), open = descriptors() - open_before;
  printf("MiB and descriptors kept of a closed import: got %ld and %ld, want 0 and 0\n", mib, open);
  return mib > 256 || open > 0;
}
