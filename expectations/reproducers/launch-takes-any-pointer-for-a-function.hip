// hipcc launch-takes-any-pointer-for-a-function.hip -o launch-takes-any-pointer-for-a-function && ./launch-takes-any-pointer-for-a-function
// hipErrorInvalidDeviceFunction is the documented result for a function that is no kernel.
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

void host_function() {}

int run() {
  check(hipInit(0));
  const hipError_t got = hipLaunchKernel((void*)host_function, 1, 1, nullptr, 0, nullptr);
  printf("hipLaunchKernel of a host function: got %s, want hipErrorInvalidDeviceFunction\n",
         hipGetErrorName(got));
  return got == hipSuccess;
}

int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("hipLaunchKernel of a host function: got %s, want hipErrorInvalidDeviceFunction\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
