// hipcc address-free-unknown-address.hip -o address-free-unknown-address && ./address-free-unknown-address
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
  check(hipInit(0));
  alignas(4096) static char never_reserved[4096];
  const hipError_t got = hipMemAddressFree(never_reserved, sizeof never_reserved);
  printf("hipMemAddressFree of host memory: got %s, want hipErrorInvalidValue\n",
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
  printf("hipMemAddressFree of host memory: got %s, want hipErrorInvalidValue\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
