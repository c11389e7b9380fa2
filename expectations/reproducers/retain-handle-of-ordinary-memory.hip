// hipcc retain-handle-of-ordinary-memory.hip -o retain-handle-of-ordinary-memory && ./retain-handle-of-ordinary-memory
// hipErrorInvalidValue is the documented result for a parameter that is not acceptable.
#include <hip/hip_runtime_api.h>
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

int run() {
  void* memory = nullptr;
  check(hipMalloc(&memory, 4096));
  hipMemGenericAllocationHandle_t handle = nullptr;
  const hipError_t got = hipMemRetainAllocationHandle(&handle, memory);
  printf(
      "hipMemRetainAllocationHandle of memory from hipMalloc: got %s, want hipErrorInvalidValue\n",
      hipGetErrorName(got));
  return got != hipErrorInvalidValue;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf(
      "hipMemRetainAllocationHandle of memory from hipMalloc: got %s, want hipErrorInvalidValue\n",
      strsignal(WTERMSIG(status)));
  return 1;
}
