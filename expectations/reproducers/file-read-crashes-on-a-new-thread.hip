// hipcc file-read-crashes-on-a-new-thread.hip -o file-read-crashes-on-a-new-thread && ./file-read-crashes-on-a-new-thread
// HIP starts by itself on the first call of any thread.
#include <fcntl.h>
#include <hip/amd_detail/hip_storage.h>
#include <hip/hip_runtime_api.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>

void check(hipError_t error, int line = __builtin_LINE()) {
  if (error == hipSuccess) return;
  printf("set-up failed in line %d: %s\n", line, hipGetErrorName(error));
  exit(2);
}

int run() {
  decltype(&hipAmdFileRead) file_read = nullptr;
  check(hipGetProcAddress("hipAmdFileRead", reinterpret_cast<void**>(&file_read), 702, 0, nullptr));
  void* memory = nullptr;
  check(hipMalloc(&memory, 4096));
  hipAmdFileHandle_t file{};
  file.fd = open("/proc/self/exe", O_RDONLY);

  // The read may fail, where the GPU cannot reach the disk.
  std::thread([&] {
    uint64_t copied = 0;
    int32_t status = 0;
    printf("hipAmdFileRead as a thread's first call: got %s, want any result\n",
           hipGetErrorName(file_read(file, memory, 4096, 0, &copied, &status)));
  }).join();
  return 0;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipAmdFileRead as a thread's first call: got %s, want any result\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
