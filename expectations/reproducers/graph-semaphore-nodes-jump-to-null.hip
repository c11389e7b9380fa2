// hipcc graph-semaphore-nodes-jump-to-null.hip -o graph-semaphore-nodes-jump-to-null && ./graph-semaphore-nodes-jump-to-null
// hipErrorInvalidValue is the documented result for a parameter that is NULL.
// Valid parameters crash in the same way.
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
  hipGraph_t graph;
  check(hipGraphCreate(&graph, 0));
  hipGraphNode_t node;
  const hipError_t got = hipGraphAddExternalSemaphoresWaitNode(&node, graph, nullptr, 0, nullptr);
  printf(
      "hipGraphAddExternalSemaphoresWaitNode without parameters: got %s, want "
      "hipErrorInvalidValue\n",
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
  printf(
      "hipGraphAddExternalSemaphoresWaitNode without parameters: got %s, want "
      "hipErrorInvalidValue\n",
      strsignal(WTERMSIG(status)));
  return 1;
}
