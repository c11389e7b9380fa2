// hipcc pool-out-of-memory-damages-the-heap.hip -o pool-out-of-memory-damages-the-heap && ./pool-out-of-memory-damages-the-heap
// hipMallocAsync reports hipErrorOutOfMemory, and the program can go on. This briefly fills the
// GPU.
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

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

void run() {
  hipDeviceProp_t device;
  check(hipGetDeviceProperties(&device, 0));
  need(!device.integrated, "a GPU with memory of its own");
  void *held = nullptr, *refused = nullptr;
  check(hipMallocAsync(&held, device.totalGlobalMem / 4, nullptr));
  const hipError_t result = hipMallocAsync(&refused, device.totalGlobalMem / 8 * 7, nullptr);
  need(result == hipErrorOutOfMemory, "hipMallocAsync to run out of memory");
  check(hipFreeAsync(held, nullptr));
  check(hipStreamSynchronize(nullptr));
}

int main() {
  if (fork() == 0) {
    alarm(120);
    mallopt(M_PERTURB, 0x55);  // so that every use of freed memory shows
    run();
    return 0;
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status) && WEXITSTATUS(status) == 2) return 2;
  printf(
      "the end of a process whose hipMallocAsync has run out of memory: got %s, want a clean one\n",
      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a clean one");
  return WIFSIGNALED(status);
}
