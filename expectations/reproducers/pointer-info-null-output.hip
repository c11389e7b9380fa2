// hipcc pointer-info-null-output.hip -o pointer-info-null-output && ./pointer-info-null-output
// hipErrorInvalidValue is the documented result for a parameter that is NULL.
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
  const hipError_t got = hipMemPtrGetInfo(memory, nullptr);
  printf("hipMemPtrGetInfo with a null size: got %s, want hipErrorInvalidValue\n",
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
  printf("hipMemPtrGetInfo with a null size: got %s, want hipErrorInvalidValue\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
