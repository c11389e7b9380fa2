// hipcc launch-by-pointer-crashes-on-named-streams.hip -o launch-by-pointer-crashes-on-named-streams && ./launch-by-pointer-crashes-on-named-streams
// hipStreamPerThread is a stream like any other.
#include <hip/hip_runtime.h>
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

__global__ void nothing() {}

int run() {
  check(hipConfigureCall(1, 1, 0, hipStreamPerThread));
  const hipError_t got = hipLaunchByPtr((void*)nothing);
  printf("hipLaunchByPtr in hipStreamPerThread: got %s, want hipSuccess\n", hipGetErrorName(got));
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
  printf("hipLaunchByPtr in hipStreamPerThread: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
