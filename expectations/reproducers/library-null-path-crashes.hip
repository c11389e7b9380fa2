// hipcc library-null-path-crashes.hip -o library-null-path-crashes && ./library-null-path-crashes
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
  check(hipInit(0));
  hipLibrary_t library;
  const hipError_t got = hipLibraryLoadFromFile(&library, nullptr, (hipJitOption*)nullptr, nullptr,
                                                0, (hipLibraryOption*)nullptr, nullptr, 0);
  printf("hipLibraryLoadFromFile of a null path: got %s, want hipErrorInvalidValue\n",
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
  printf("hipLibraryLoadFromFile of a null path: got %s, want hipErrorInvalidValue\n",
         strsignal(WTERMSIG(status)));
  return 1;
}
