// hipcc address-range-null-output.hip -o address-range-null-output && ./address-range-null-output
// cuMemGetAddressRange ignores an output that is NULL.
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
  void* base = nullptr;
  const hipError_t got = hipMemGetAddressRange(&base, nullptr, memory);
  printf("hipMemGetAddressRange with a null size: got %s, want hipSuccess\n", hipGetErrorName(got));
  return got != hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipMemGetAddressRange with a null size: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
