// hipcc -Wno-deprecated-declarations texture-reference-border-not-kept.hip -o texture-reference-border-not-kept && ./texture-reference-border-not-kept
// hipTexRefGetBorderColor gives the colour that hipTexRefSetBorderColor has set.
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
  textureReference reference{};
  float colour[4] = {0.25, 0.5, 0.75, 1};
  check(hipTexRefSetBorderColor(&reference, colour));

  float got[4] = {-1, -1, -1, -1};
  check(hipTexRefGetBorderColor(got, &reference));
  printf("red of the border: got %g, want 0.25\n", got[0]);
  return got[0] != colour[0];
}

// A runtime that is built with assertions aborts.
int main() {
  if (fork() == 0) {
    alarm(60);
    return run();
  }
  int status = 0;
  wait(&status);
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  printf("red of the border: got %s, want 0.25\n", strsignal(WTERMSIG(status)));
  return 1;
}
