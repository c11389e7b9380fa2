// hipcc legacy-stream-getters-crash.hip -o legacy-stream-getters-crash && ./legacy-stream-getters-crash
// hipStreamLegacy names the null stream, which has a priority like any other.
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
  int priority = 0;
  check(hipInit(0));
  const hipError_t got = hipStreamGetPriority(hipStreamLegacy, &priority);
  printf("hipStreamGetPriority of hipStreamLegacy: got %s, want hipSuccess\n",
         hipGetErrorName(got));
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
  printf("hipStreamGetPriority of hipStreamLegacy: got %s, want hipSuccess\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
