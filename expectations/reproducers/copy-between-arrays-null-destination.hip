// hipcc copy-between-arrays-null-destination.hip -o copy-between-arrays-null-destination && ./copy-between-arrays-null-destination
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
  const hipChannelFormatDesc bytes = hipCreateChannelDesc(8, 0, 0, 0, hipChannelFormatKindUnsigned);
  hipArray_t array = nullptr;
  check(hipMallocArray(&array, &bytes, 64));
  const hipError_t got = hipMemcpyAtoA(nullptr, 0, array, 0, 4);
  printf("hipMemcpyAtoA to a null array: got %s, want hipErrorInvalidValue\n",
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
  printf("hipMemcpyAtoA to a null array: got %s, want hipErrorInvalidValue\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
